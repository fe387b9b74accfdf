/* Arrays start zeroed, keep their items as they grow, and show an overrun to AddressSanitizer. */
#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

static const size_t SIZES[] = {0, 1, 13, 64, 1000, 1 << 20, (2 << 20) + 5};

START_TEST(arrays_grow_with_their_items)
{
    auto_array uint8_t *bytes = NULL;
    size_t filled = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        require(array_reserve(&bytes, SIZES[i], NULL));
        for (size_t k = 0; k < SIZES[i]; k++)
            require(bytes[k] == (k < filled));
        memset(bytes, 1, filled = SIZES[i]);
    }
}
END_TEST

#ifdef HAS_ADDRESS_SANITIZER
static bool survives_reading(const volatile uint8_t *byte)
{
    const pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        _exit(*byte & 0);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    return status == 0;
}

START_TEST(an_overrun_by_one_byte_is_fatal)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        auto_array uint8_t *bytes = array_new(uint8_t, SIZES[i], NULL);
        require(SIZES[i] == 0 || survives_reading(bytes + SIZES[i] - 1));
        require(!survives_reading(bytes + SIZES[i]));
        require(!survives_reading(bytes - 1));
    }
}
END_TEST

SUITE(arrays_grow_with_their_items, an_overrun_by_one_byte_is_fatal)
#else
SUITE(arrays_grow_with_their_items)
#endif
