/* Frames on the wire: a body and its CRC-32, COBS-encoded between zero bytes. No AVR in here. */
#ifndef FRAME_H
#define FRAME_H

#include <stdbool.h>
#include <stdint.h>

#define LONGEST_BODY 43
#define CRC_SIZE 4
#define LONGEST_FRAME (LONGEST_BODY + CRC_SIZE + 3)

struct frame_parser {
    uint8_t bytes[LONGEST_BODY + CRC_SIZE + 1];
    uint8_t length;
    bool too_long;
};

/* `frame` must have room for LONGEST_FRAME. Returns its length. */
uint8_t frame_encode(const uint8_t *body, uint8_t length, uint8_t *frame);

/* Returns the length of a sound body, which is then in `parser->bytes`, or else 0. */
uint8_t frame_feed(struct frame_parser *parser, uint8_t byte);

#endif
