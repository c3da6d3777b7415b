#include "uart.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <string.h>

#include "frame.h"
#include "link.h"

#ifndef USART0_RX_vect
#define USART0_RX_vect USART_RX_vect
#define USART0_UDRE_vect USART_UDRE_vect
#endif

#define BAUD 250000UL
#define INBOX_SIZE 128

static volatile uint8_t inbox[INBOX_SIZE], arrived, taken;
static uint8_t outbox[LONGEST_FRAME];
static volatile uint8_t out_next, out_length;

void uart_start(void)
{
    UCSR0A = _BV(U2X0);
    UBRR0 = F_CPU / 8 / BAUD - 1;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

/* A byte with no room is dropped. Its frame then fails the CRC, and is sent again. */
ISR(USART0_RX_vect)
{
    uint8_t byte = UDR0;
    if ((uint8_t)(arrived - taken) < INBOX_SIZE)
        inbox[arrived++ % INBOX_SIZE] = byte;
}

ISR(USART0_UDRE_vect)
{
    if (out_next < out_length)
        UDR0 = outbox[out_next++];
    if (out_next == out_length)
        UCSR0B &= ~_BV(UDRIE0);
}

bool uart_take(uint8_t *byte)
{
    if (taken == arrived)
        return false;
    *byte = inbox[taken % INBOX_SIZE];
    taken++;
    return true;
}

bool uart_is_idle(void) { return out_next == out_length; }

void uart_send(const uint8_t *bytes, uint8_t length)
{
    memcpy(outbox, bytes, length);
    cli();
    out_next = 0;
    out_length = length;
    UCSR0B |= _BV(UDRIE0);
    sei();
}
