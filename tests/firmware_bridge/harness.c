/* The firmware's link on this computer, with buffers in place of the UART. */
#include <string.h>

#include "link.h"

uint8_t wire[64], records[4096];
int wire_length, records_length;

bool uart_is_idle(void) { return wire_length == 0; }

void uart_send(const uint8_t *bytes, uint8_t length) { memcpy(wire, bytes, wire_length = length); }

void on_record(uint8_t type, const uint8_t *payload, uint8_t length)
{
    (void)type;
    memcpy(records + records_length, payload, length);
    records_length += length;
}

void on_session_end(void) {}

void receive_all(const uint8_t *bytes, int count, uint32_t now)
{
    while (count--)
        link_receive(*bytes++, now);
}
