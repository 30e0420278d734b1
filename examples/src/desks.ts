import Ajv from "ajv";

export const bookDesk = {
  name: "book_desk",
  description: "Book a group desk",
  inputSchema: {
    type: "object",
    properties: { seats: { type: "integer", minimum: 1, maximum: 12 } },
    required: ["seats"],
  },
};

export const isBooking = new Ajv().compile(bookDesk.inputSchema);
