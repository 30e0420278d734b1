import { words } from "../model/phrasing";

/** How providers, SDKs and tracers spell a call, and what else their logs hold. */

export const NAME_KEYS = ["name", "toolName", "tool_name", "tool", "function_name", "functionName"];

export const ARGUMENT_KEYS = words(
  "arguments input rawInput args tool_input toolInput tool_args tool_arguments parameters params",
);

/** What stands under one of these keys is a call. */
export const CALL_KEYS = /^(function_?call|tool_?(use|call|invocation)s?)$/i;

export const CALL_TYPES =
  /^(function_call|(mcp_)?tool_use|tool[-_]call|tool-input-(available|error)|mcp_call|dynamic-tool)$/;

/** An envelope around one call. `expect` and `source` may stand beside it. */
export const WRAPPER_KEYS = ["function", "functionCall", "function_call", "toolUse", "params"];

export const ID_KEYS = ["toolCallId", "toolUseId", "tool_use_id", "call_id", "id"];

/** Tracers flatten a call into attributes, such as `gen_ai.tool.name` and `gen_ai.tool.call.arguments`. */
export const FLAT_NAME =
  /^(.*(?:\btool|toolCall|tool_calls?(?:\.\d+)?(?:\.function)?|function_call)\.)name$/;
export const FLAT_ARGUMENTS = ["arguments", "call.arguments", "args", "input"];
export const FLAT_IDS = ["id", "call.id"];

/** Results, definitions and choices name a tool too, and a result may quote anything. */
export const OTHER_KEYS =
  /^(function_?response|tool_?(results?|response|choice|config)|.*\.(result|definitions))$/i;

export const OTHER_TYPES =
  /[-_](result|output|response|(?<!-input-)error)$|^tool-output-|^(server_tool_use|custom_tool_call)$/;

/** One of these keys shows a part of a conversation, a protocol or a trace. */
export const TRAFFIC_KEYS = words(`jsonrpc role choices candidates messages contents output usage
  stopReason tools resourceSpans resourceLogs traceId trace_id spanId span_id attributes
  toolCallId tool_use_id tool_call_id call_id toolResult functionResponse hook_event_name`);
