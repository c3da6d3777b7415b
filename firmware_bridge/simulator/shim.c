/* Steps one AVR in libsimavr. Its UART is a file descriptor; its pins and its SPI bus are Python's. */
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Both chips have these at the same addresses. */
enum { SPSR = 0x4D, SPDR = 0x4E, SPIF = 0x80 };
#define SPI_BYTE_CYCLES 64
#define PORTS 12

struct watch {
    struct sim *sim;
    int id;
};

struct sim {
    avr_t *avr;
    int fd;
    bool may_send;
    uint8_t spi_reply, driven[PORTS], levels[PORTS];
    uint8_t (*on_spi)(uint8_t byte, uint64_t cycle);
    void (*on_pin)(int id, int level, uint64_t cycle);
    struct watch watches[PORTS * 8];
};

/* simavr would sleep in real time, and would give each SPI byte 100 us. */
static void skip_sleep(avr_t *, avr_cycle_count_t) {}

static void keep_quiet(avr_t *, const int, const char *, va_list) {}

static avr_cycle_count_t finish_spi(avr_t *avr, avr_cycle_count_t, void *)
{
    avr->data[SPSR] |= SPIF;
    return 0;
}

static void write_spdr(avr_t *avr, avr_io_addr_t, uint8_t byte, void *param)
{
    struct sim *sim = param;
    avr->data[SPSR] &= ~SPIF;
    sim->spi_reply = sim->on_spi(byte, avr->cycle);
    avr_cycle_timer_register(avr, SPI_BYTE_CYCLES, finish_spi, sim);
}

static uint8_t read_spdr(avr_t *, avr_io_addr_t, void *param) { return ((struct sim *)param)->spi_reply; }

static void uart_out(avr_irq_t *, uint32_t value, void *param)
{
    uint8_t byte = value;
    /* With the cable out or nobody reading, the byte is lost, as on a real board. */
    if (write(((struct sim *)param)->fd, &byte, 1) < 0)
        return;
}

static void uart_xon(avr_irq_t *, uint32_t, void *param) { ((struct sim *)param)->may_send = true; }

static void uart_xoff(avr_irq_t *, uint32_t, void *param) { ((struct sim *)param)->may_send = false; }

static void pin_changed(avr_irq_t *, uint32_t level, void *param)
{
    struct watch *watch = param;
    watch->sim->on_pin(watch->id, level & 1, watch->sim->avr->cycle);
}

static avr_irq_t *uart_irq(avr_t *avr, int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }

static avr_irq_t *pin_irq(avr_t *avr, int id) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('A' + id / 8), id % 8); }

/* A pin's id is eight times its port, counted from A, plus its bit. */
void sim_drive(struct sim *sim, int id, int level)
{
    int port = id / 8, mask = 1 << id % 8;
    sim->driven[port] |= mask;
    sim->levels[port] = level ? sim->levels[port] | mask : sim->levels[port] & ~mask;
    /* Without this, the pull-up would override the wire at the next write to the port. */
    avr_ioport_external_t external = {.name = 'A' + port, .mask = sim->driven[port], .value = sim->levels[port]};
    avr_ioctl(sim->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('A' + port), &external);
    pin_irq(sim->avr, id)->flags |= IRQ_FLAG_INIT;
    avr_raise_irq(pin_irq(sim->avr, id), level);
}

void sim_watch(struct sim *sim, int id)
{
    sim->watches[id] = (struct watch){sim, id};
    avr_irq_register_notify(pin_irq(sim->avr, id), pin_changed, &sim->watches[id]);
}

static void restore_wires(struct sim *sim)
{
    uint32_t flags = 0;
    avr_ioctl(sim->avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    sim->may_send = false;
    /* Otherwise simavr looks at a low INT pin in every single cycle, and runs five times slower. */
    for (uint8_t interrupt = 0; interrupt < 8; interrupt++)
        avr_extint_set_strict_lvl_trig(sim->avr, interrupt, 0);
    for (int id = 0; id < PORTS * 8; id++) {
        if (sim->driven[id / 8] >> id % 8 & 1)
            sim_drive(sim, id, sim->levels[id / 8] >> id % 8 & 1);
        if (sim->watches[id].sim) {
            pin_irq(sim->avr, id)->flags |= IRQ_FLAG_INIT;
            sim->on_pin(id, -1, sim->avr->cycle);
        }
    }
}

/* As the reset button does. `start` is where the fuses would have the chip begin. */
void sim_reset(struct sim *sim, uint32_t start)
{
    sim->avr->reset_pc = start;
    avr_reset(sim->avr);
    avr_regbit_set(sim->avr, sim->avr->reset_flags.extrf);
    restore_wires(sim);
}

struct sim *sim_new(const char *mcu, uint8_t (*on_spi)(uint8_t, uint64_t), void (*on_pin)(int, int, uint64_t))
{
    avr_global_logger_set(keep_quiet);
    struct sim *sim = calloc(1, sizeof *sim);
    avr_t *avr = sim->avr = avr_make_mcu_by_name(mcu);
    avr_init(avr);
    avr->frequency = 16000000;
    avr->sleep = skip_sleep;
    avr->codeend = avr->flashend;
    sim->fd = -1;
    sim->on_spi = on_spi;
    sim->on_pin = on_pin;
    avr->io[AVR_DATA_TO_IO(SPDR)].w.c = write_spdr;
    avr->io[AVR_DATA_TO_IO(SPDR)].r.c = read_spdr;
    avr->io[AVR_DATA_TO_IO(SPDR)].w.param = avr->io[AVR_DATA_TO_IO(SPDR)].r.param = sim;
    avr_irq_register_notify(uart_irq(avr, UART_IRQ_OUTPUT), uart_out, sim);
    avr_irq_register_notify(uart_irq(avr, UART_IRQ_OUT_XON), uart_xon, sim);
    avr_irq_register_notify(uart_irq(avr, UART_IRQ_OUT_XOFF), uart_xoff, sim);
    restore_wires(sim);
    return sim;
}

void sim_free(struct sim *sim)
{
    avr_terminate(sim->avr);
    free(sim->avr);
    free(sim);
}

void sim_load(struct sim *sim, uint32_t address, const uint8_t *bytes, uint32_t count)
{
    if (address + count <= sim->avr->flashend + 1)
        memcpy(sim->avr->flash + address, bytes, count);
}

void sim_plug(struct sim *sim, int fd) { sim->fd = fd; }

uint64_t sim_cycle(struct sim *sim) { return sim->avr->cycle; }

/* Returns how often the watchdog reset the chip, or -1 if the program crashed. */
int sim_run(struct sim *sim, uint64_t until_cycle)
{
    avr_t *avr = sim->avr;
    int resets = 0;
    uint8_t byte;
    while (sim->may_send && read(sim->fd, &byte, 1) == 1)
        avr_raise_irq(uart_irq(avr, UART_IRQ_INPUT), byte);
    while (avr->cycle < until_cycle) {
        avr_flashaddr_t before = avr->pc;
        int state = avr_run(avr);
        if (state == cpu_Crashed || state == cpu_Done)
            return -1;
        if (avr->pc == avr->reset_pc && before != avr->pc && avr_regbit_get(avr, avr->reset_flags.wdrf)) {
            restore_wires(sim);
            resets++;
        }
    }
    return resets;
}
