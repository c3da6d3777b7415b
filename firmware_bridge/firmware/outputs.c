#include "outputs.h"

#include <avr/interrupt.h>
#include <string.h>

#include "protocol.h"

#define LOWEST_HZ 20
#define HIGHEST_HZ 5000

static struct pin lights[MOST_LIGHTS], buzzer;
static bool buzzer_is_passive;
static uint16_t sounding_hz;

void outputs_add_light(uint8_t index, const struct pin *pin)
{
    lights[index] = *pin;
    pin_make_output(pin);
}

/* Writing a bit of PINx toggles the pin. */
ISR(TIMER1_COMPA_vect) { *buzzer.registers = buzzer.mask; }

static void sound(uint16_t hz)
{
    TIMSK1 = 0;
    TCCR1B = 0;
    sounding_hz = hz;
    pin_set(&buzzer, hz && !buzzer_is_passive);
    if (buzzer.registers && buzzer_is_passive && hz >= LOWEST_HZ && hz <= HIGHEST_HZ) {
        TCCR1A = 0;
        TCNT1 = 0;
        OCR1A = F_CPU / 8 / 2 / hz - 1;
        TCCR1B = _BV(WGM12) | _BV(CS11);
        TIMSK1 = _BV(OCIE1A);
    }
}

void outputs_add_buzzer(const struct pin *pin, bool passive)
{
    sound(0);
    buzzer = *pin;
    buzzer_is_passive = passive;
    pin_make_output(pin);
}

void outputs_show(uint16_t lit, uint16_t tone_hz)
{
    for (uint8_t index = 0; index < MOST_LIGHTS; index++, lit >>= 1)
        pin_set(&lights[index], lit & 1);
    if (tone_hz != sounding_hz)
        sound(tone_hz);
}

void outputs_forget(void)
{
    outputs_show(0, 0);
    memset(lights, 0, sizeof lights);
    buzzer.registers = 0;
}
