#include "pins.h"

#include <avr/io.h>
#include <util/atomic.h>

enum { DIRECTION = 1, OUTPUT = 2 };

static volatile uint8_t *const ports[PORT_COUNT] = {
#ifdef PINL
    &PINA, &PINB, &PINC, &PIND, &PINE, &PINF, &PING, &PINH, 0, &PINJ, &PINK, &PINL,
#else
    0, &PINB, &PINC, &PIND,
#endif
};

bool pin_find(struct pin *pin, uint8_t port, uint8_t bit, bool inverted)
{
    if (port >= PORT_COUNT || !ports[port] || bit > 7)
        return false;
    *pin = (struct pin){ports[port], _BV(bit), inverted};
    return true;
}

/* The buzzer's interrupt toggles a bit of what may be the same port. */
static void write_bit(const struct pin *pin, uint8_t which, bool high)
{
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE)
    {
        if (high)
            pin->registers[which] |= pin->mask;
        else
            pin->registers[which] &= ~pin->mask;
    }
}

void pin_make_input(const struct pin *pin)
{
    write_bit(pin, DIRECTION, false);
    write_bit(pin, OUTPUT, true);
}

void pin_make_output(const struct pin *pin)
{
    pin_set(pin, false);
    write_bit(pin, DIRECTION, true);
}

void pin_set(const struct pin *pin, bool active)
{
    if (pin->registers)
        write_bit(pin, OUTPUT, active != pin->inverted);
}
