#include "frame.h"

#include <string.h>

#include "protocol.h"

/* On a bad cable a 16-bit CRC would let a damaged frame through every few hours. */
static uint32_t crc32(const uint8_t *bytes, uint8_t length)
{
    uint32_t crc = 0xFFFFFFFF;
    while (length--) {
        crc ^= *bytes++;
        for (uint8_t bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
    }
    return ~crc;
}

uint8_t frame_encode(const uint8_t *body, uint8_t length, uint8_t *frame)
{
    uint8_t end = 2 + length + CRC_SIZE;
    memcpy(frame + 2, body, length);
    put32(frame + 2 + length, crc32(body, length));
    /* The leading zero ends whatever noise came before. Each inner zero becomes the distance to the next. */
    frame[0] = frame[1] = frame[end] = 0;
    uint8_t next_zero = end;
    for (uint8_t at = end - 1; at > 0; at--) {
        if (frame[at] == 0) {
            frame[at] = next_zero - at;
            next_zero = at;
        }
    }
    return end + 1;
}

static uint8_t decode(uint8_t *bytes, uint8_t length)
{
    uint16_t zero = 0;
    while (zero < length) {
        uint8_t distance = bytes[zero];
        bytes[zero] = 0;
        zero += distance;
    }
    if (zero != length || length <= 1 + CRC_SIZE)
        return 0;
    uint8_t body = length - 1 - CRC_SIZE;
    memmove(bytes, bytes + 1, length - 1);
    return crc32(bytes, body) == get32(bytes + body) ? body : 0;
}

uint8_t frame_feed(struct frame_parser *parser, uint8_t byte)
{
    if (byte != 0) {
        if (parser->length < sizeof parser->bytes)
            parser->bytes[parser->length++] = byte;
        else
            parser->too_long = true;
        return 0;
    }
    uint8_t body = parser->too_long ? 0 : decode(parser->bytes, parser->length);
    parser->length = 0;
    parser->too_long = false;
    return body;
}
