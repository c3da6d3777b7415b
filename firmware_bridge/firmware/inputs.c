#include "inputs.h"

#include <avr/interrupt.h>
#include <string.h>
#include <util/atomic.h>

#include "link.h"
#include "protocol.h"

/* Most of a Mega's pins have no interrupt of their own, so a timer samples them all. */
#define SAMPLE_US 100
#define CHANGES_WAITING 32

struct watched_port {
    volatile uint8_t *levels;
    uint8_t mask, sampled;
};

struct change {
    uint32_t at;
    uint8_t port, levels, changed;
};

/* Like Linux's jiffies it starts just short of its wrap, so that every run tests the wrap. */
static volatile uint32_t now = -3000 * MS;

static struct pin inputs[MOST_INPUTS];
static struct watched_port ports[PORT_COUNT];
static volatile uint8_t port_count;
static volatile struct change changes[CHANGES_WAITING];
static volatile uint8_t made, reported;
static volatile bool overflowed;

void clock_start(void)
{
    TCCR0A = _BV(WGM01);
    OCR0A = F_CPU / 8 / 1000000 * SAMPLE_US - 1;
    TCCR0B = _BV(CS01);
    TIMSK0 = _BV(OCIE0A);
}

uint32_t clock_now(void)
{
    uint32_t copy;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { copy = now; }
    return copy;
}

ISR(TIMER0_COMPA_vect)
{
    now += SAMPLE_US;
    struct watched_port *port = ports;
    for (uint8_t index = 0, count = port_count; index < count; index++, port++) {
        uint8_t levels = *port->levels & port->mask, changed = levels ^ port->sampled;
        if (!changed)
            continue;
        port->sampled = levels;
        if ((uint8_t)(made - reported) < CHANGES_WAITING)
            changes[made++ % CHANGES_WAITING] = (struct change){now, index, levels, changed};
        else
            overflowed = true;
    }
}

void inputs_add(uint8_t index, const struct pin *pin)
{
    inputs[index] = *pin;
    pin_make_input(pin);
    uint8_t slot = 0;
    while (slot < port_count && ports[slot].levels != pin->registers)
        slot++;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE)
    {
        if (slot == port_count)
            ports[port_count++] = (struct watched_port){pin->registers, 0, 0};
        ports[slot].mask |= pin->mask;
    }
}

void inputs_forget(void)
{
    port_count = 0;
    reported = made;
    memset(inputs, 0, sizeof inputs);
}

/* A switch pulls its pin low, unless it is inverted. */
static bool is_active(const struct pin *pin, uint8_t levels) { return (bool)(levels & pin->mask) == pin->inverted; }

bool inputs_report(void)
{
    for (; reported != made; reported++) {
        struct change change = changes[reported % CHANGES_WAITING];
        for (uint8_t index = 0; index < MOST_INPUTS; index++) {
            const struct pin *pin = &inputs[index];
            if (pin->registers != ports[change.port].levels || !(change.changed & pin->mask))
                continue;
            uint8_t edge[6] = {[4] = index, [5] = is_active(pin, change.levels)};
            put32(edge, change.at);
            if (!link_queue(RECORD_EDGE, edge, sizeof edge))
                return false;
        }
    }
    return !overflowed;
}

uint32_t inputs_snapshot(uint32_t *taken_at)
{
    uint8_t levels[PORT_COUNT];
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE)
    {
        for (uint8_t slot = 0; slot < port_count; slot++)
            levels[slot] = ports[slot].sampled = *ports[slot].levels & ports[slot].mask;
        reported = made;
        overflowed = false;
        *taken_at = now;
    }
    uint32_t active = 0;
    for (uint8_t index = 0; index < MOST_INPUTS; index++)
        for (uint8_t slot = 0; slot < port_count; slot++)
            if (inputs[index].registers == ports[slot].levels && is_active(&inputs[index], levels[slot]))
                active |= 1UL << index;
    return active;
}
