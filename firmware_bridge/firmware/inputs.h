/* The board's clock, and the edges that it stamps. */
#ifndef INPUTS_H
#define INPUTS_H

#include "pins.h"

void clock_start(void);
/* Microseconds. It wraps after 71.6 minutes. */
uint32_t clock_now(void);

void inputs_add(uint8_t index, const struct pin *pin);
void inputs_forget(void);
/* Queues the edges so far. Returns false if one was lost. */
bool inputs_report(void);
/* The inputs that are active, a bit each. Edges from before are dropped. */
uint32_t inputs_snapshot(uint32_t *taken_at);

#endif
