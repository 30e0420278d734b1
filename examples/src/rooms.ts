import Ajv from "ajv";

export const bookRoom = {
  name: "book_room",
  description: "Book a study room",
  inputSchema: {
    type: "object",
    properties: { seats: { type: "integer", minimum: 1, maximum: 12 } },
    required: ["seats"],
  },
};

export const isBooking = new Ajv().compile(bookRoom.inputSchema);
