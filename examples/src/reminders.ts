import { tool } from "slotlint";

export const sendReminder = tool("send_reminder", "Remind a member of a due date")
  .schema({
    type: "object",
    properties: {
      member: { type: "string" },
      channel: { oneOf: [{ const: "email" }, { const: "sms" }] },
      note: { type: ["string", "null"] },
    },
    required: ["member", "channel", "note"],
  })
  .build(({ member, channel, note }) => ({ sent: member, channel, note }));
