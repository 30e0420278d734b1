export * from "./anthropic";
export * from "./bedrock";
export * from "./gemini";
export * from "./llama-cpp";
export * from "./mcp";
export * from "./ollama";
export * from "./openai";
export * from "./vscode";
