/* Usage: fuzz ROUNDS SEED. Feeds the link noise, damaged frames, and sound frames with any content. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frame.h"
#include "link.h"
#include "protocol.h"

static unsigned long records_taken, frames_sent;
static uint16_t board_received;

bool uart_is_idle(void) { return true; }

void uart_send(const uint8_t *bytes, uint8_t length)
{
    static struct frame_parser parser;
    uint8_t body = 0;
    assert(length <= LONGEST_FRAME);
    while (length--)
        body = frame_feed(&parser, *bytes++);
    assert(body);
    if (parser.bytes[0] == FRAME_DATA)
        board_received = get16(parser.bytes + 5);
    frames_sent++;
}

void on_record(uint8_t type, const uint8_t *payload, uint8_t length)
{
    assert(length <= LONGEST_RECORD);
    link_queue(type, payload, length);
    records_taken++;
}

void on_session_end(void) { board_received = 0; }

int main(int argc, char **argv)
{
    assert(argc == 3);
    srand(atoi(argv[2]));
    uint32_t now = -1000000;
    link_start(0);
    for (long rounds = atol(argv[1]); rounds > 0; rounds--) {
        uint8_t body[LONGEST_BODY], frame[4 * LONGEST_FRAME];
        uint8_t length = rand() % 8 ? 1 + rand() % LONGEST_BODY : 3;
        for (int at = 0; at < LONGEST_BODY; at++)
            body[at] = rand() % 16 ? rand() % (LONGEST_RECORD + 1) : rand();
        if (rand() % 8) {
            body[0] = length == 3 ? FRAME_OPEN : FRAME_DATA;
            put16(body + 1, rand() % 64 ? 1 : rand() % 3);
            put16(body + 3, board_received - rand() % 4 + 1);
        }
        int size = frame_encode(body, length, frame);
        if (rand() % 4 == 0)
            frame[rand() % size] = rand();
        if (rand() % 32 == 0)
            for (int at = size - 1, end = size = rand() % sizeof frame; at < end; at++)
                frame[at] = rand();
        for (int at = 0; at < size; at++)
            link_receive(frame[at], now);
        link_pump(now += rand() % 64 ? rand() % 20000 : rand() % 900000);
        assert(link_backlog() <= LINK_QUEUE_SIZE);
    }
    printf("%lu records taken, %lu frames sent\n", records_taken, frames_sent);
    return 0;
}
