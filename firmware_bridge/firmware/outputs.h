/* The lights and the buzzer. */
#ifndef OUTPUTS_H
#define OUTPUTS_H

#include "pins.h"

void outputs_add_light(uint8_t index, const struct pin *pin);
void outputs_add_buzzer(const struct pin *pin, bool passive);
void outputs_show(uint16_t lit, uint16_t tone_hz);
/* Switches them all off first, and leaves their pins driven off. */
void outputs_forget(void);

#endif
