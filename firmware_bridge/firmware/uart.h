/* The USB serial port, at 250000 baud. link.h declares the sending side. */
#ifndef UART_H
#define UART_H

#include <stdbool.h>
#include <stdint.h>

void uart_start(void);
bool uart_take(uint8_t *byte);

#endif
