/* A pin as the host names it: a port, counted from A, and a bit. */
#ifndef PINS_H
#define PINS_H

#include <stdbool.h>
#include <stdint.h>

#define PORT_COUNT 12

struct pin {
    /* PINx. DDRx and PORTx follow it. NULL if the pin is not in use. */
    volatile uint8_t *registers;
    uint8_t mask;
    bool inverted;
};

/* Returns false if this chip has no such pin. */
bool pin_find(struct pin *pin, uint8_t port, uint8_t bit, bool inverted);
void pin_make_input(const struct pin *pin);
/* It starts inactive. */
void pin_make_output(const struct pin *pin);
void pin_set(const struct pin *pin, bool active);

#endif
