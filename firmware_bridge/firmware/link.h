/* Records to and from the host, each once and in order. No AVR in here. Times are in microseconds. */
#ifndef LINK_H
#define LINK_H

#include <stdbool.h>
#include <stdint.h>

#define LINK_QUEUE_SIZE 512

void link_start(uint8_t chip_id);
void link_receive(uint8_t byte, uint32_t now);
/* Sends what is due, and notices a host that has gone. */
void link_pump(uint32_t now);
/* Returns false, and queues nothing, if there is no room or no host. */
bool link_queue(uint8_t type, const uint8_t *payload, uint8_t length);
/* Bytes that the host has not acknowledged. */
uint16_t link_backlog(void);

/* Whoever uses the link provides these. */
bool uart_is_idle(void);
void uart_send(const uint8_t *bytes, uint8_t length);
void on_record(uint8_t type, const uint8_t *payload, uint8_t length);
void on_session_end(void);

#endif
