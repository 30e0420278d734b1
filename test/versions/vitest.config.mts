import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/versions/*.test.ts"], testTimeout: 300_000 },
});
