/* scan_numbers() for x86-64 processors with AVX2, in two passes that do not branch on the data.
 * The first turns each 64 bytes into bit masks and lists where the numbers end. The second loads
 * the eight bytes before each end and converts eight numbers at a time. */
#include "io/scan.h"

#ifdef HAVE_SCAN_AVX2

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* A bit for each of 64 bytes. */
typedef struct {
    uint64_t digits, gaps, zeros, returns, feeds;
    uint64_t leading_zeros;
    uint64_t runs_of_2, runs_of_4; /* the last of that many digits in a row */
} Masks;

bool scan_can_use_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

AVX2 static inline uint64_t mask_of(__m256i matches, unsigned shift)
{
    return (uint64_t)(uint32_t)_mm256_movemask_epi8(matches) << shift;
}

AVX2 static inline __m256i equal_to(__m256i bytes, char wanted)
{
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted));
}

AVX2 static inline __m256i above_nine(__m256i digits)
{
    /* There is no unsigned comparison, so move the ten digits to the bottom of the signed range. */
    return _mm256_cmpgt_epi8(_mm256_xor_si256(digits, _mm256_set1_epi8(-128)),
                             _mm256_set1_epi8(-128 + 9));
}

AVX2 static inline Masks classify(const char *text)
{
    /* The six gaps differ in their low four bits, so one table look-up finds them all. */
    const __m256i gap_table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', ';', ',', '\r', 0, 0));
    Masks masks = {0};
#pragma GCC unroll 2
    for (unsigned half = 0; half < 64; half += 32) {
        const __m256i bytes = _mm256_loadu_si256((const void *)(text + half));
        masks.digits |= mask_of(above_nine(_mm256_xor_si256(bytes, _mm256_set1_epi8('0'))), half);
        masks.gaps |=
            mask_of(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(gap_table, bytes), bytes), half);
        masks.zeros |= mask_of(equal_to(bytes, '0'), half);
        masks.returns |= mask_of(equal_to(bytes, '\r'), half);
        masks.feeds |= mask_of(equal_to(bytes, '\n'), half);
    }
    masks.digits = ~masks.digits;
    return masks;
}

/* For each byte, the bit of the byte `distance` before it. */
static inline uint64_t behind(uint64_t mask, uint64_t previous_mask, unsigned distance)
{
    return mask << distance | previous_mask >> (64 - distance);
}

/* Writes ten offsets whether or not there are that many, which is cheaper than asking. */
AVX2 static inline size_t list_bits(uint64_t bits, size_t base, uint32_t *offsets)
{
    const size_t count = (size_t)_mm_popcnt_u64(bits);
    for (; bits; offsets += 10) {
#pragma GCC unroll 10
        for (size_t i = 0; i < 10; i++) {
            offsets[i] = (uint32_t)(base + _tzcnt_u64(bits));
            bits = _blsr_u64(bits);
        }
    }
    return count;
}

/* Returns whether some number has nine digits. */
AVX2 static bool find_ends(const char *text, size_t length, Scan *scan)
{
    Masks last = {0};
    uint64_t ninth_digits = 0;
    size_t count = 0;
    size_t breaks = 0;
    size_t stop = length;
    for (size_t at = 0; at < stop; at += 64) {
        Masks now = classify(text + at);
        const uint64_t after_digit = behind(now.digits, last.digits, 1);
        now.leading_zeros = now.zeros & ~after_digit;
        now.runs_of_2 = now.digits & after_digit;
        now.runs_of_4 = now.runs_of_2 & behind(now.runs_of_2, last.runs_of_2, 2);
        const uint64_t runs_of_8 = now.runs_of_4 & behind(now.runs_of_4, last.runs_of_4, 4);
        const uint64_t runs_of_10 = runs_of_8 & behind(now.runs_of_2, last.runs_of_2, 8);
        ninth_digits |= runs_of_8 & behind(now.digits, last.digits, 8);

        uint64_t refused = ~(now.digits | now.gaps) | runs_of_10 |
                           (now.digits & behind(now.leading_zeros, last.leading_zeros, 1));
        if (length - at < 64)
            refused |= UINT64_MAX << (length - at);
        if (refused)
            stop = at + _tzcnt_u64(refused);
        const uint64_t plain = ~refused & (refused - 1);

        count += list_bits(now.gaps & after_digit & plain, at, scan->ends + count);
        const uint64_t lone_feeds = now.feeds & ~behind(now.returns, last.returns, 1);
        breaks += (size_t)_mm_popcnt_u64((now.returns | lone_feeds) & plain);
        last = now;
    }
    const size_t end = count ? scan->ends[count - 1] : 0;
    scan->count = count;
    scan->line_breaks = count ? breaks - count_line_breaks(text + end, stop - end) : 0;
    return ninth_digits != 0;
}

static inline int64_t word_before(const char *end)
{
    int64_t word = 0;
    memcpy(&word, end - sizeof word, sizeof word);
    return word;
}

/* Four numbers, each as its upper and its lower four digits. */
AVX2 static inline __m256i load_halves(const char *text, const uint32_t *ends)
{
    const __m256i bytes =
        _mm256_setr_epi64x(word_before(text + ends[0]), word_before(text + ends[1]),
                           word_before(text + ends[4]), word_before(text + ends[5]));
    const __m256i digits = _mm256_xor_si256(bytes, _mm256_set1_epi8('0'));

    /* The gap before a number, and all before that, becomes leading zeros. */
    __m256i foreign = above_nine(digits);
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 8));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 16));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 32));
    const __m256i pairs =
        _mm256_maddubs_epi16(_mm256_andnot_si256(foreign, digits), _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
}

AVX2 static void convert(const char *text, Scan *scan)
{
    const size_t count = scan->count;
    uint32_t *const ends = scan->ends;
    uint32_t *const values = scan->values;
    memset(ends + count, 0, 8 * sizeof *ends);
    for (size_t i = 0; i < count; i += 8) {
        /* Packing works within each 128-bit lane, hence the order 0 1 4 5 and 2 3 6 7. */
        const __m256i halves =
            _mm256_packus_epi32(load_halves(text, ends + i), load_halves(text, ends + i + 2));
        _mm256_storeu_si256((void *)(values + i),
                            _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | 10000)));
    }
}

static void add_ninth_digits(const char *text, Scan *scan)
{
    for (size_t i = 0; i < scan->count; i++) {
        const char *end = text + scan->ends[i];
        /* A byte was a digit if it stays below 16 even with 6 added. */
        const uint64_t eight = (uint64_t)word_before(end) ^ 0x3030303030303030;
        const uint32_t ninth = (uint32_t)(unsigned char)end[-9] - '0';
        const bool counts =
            !((eight | (eight + 0x0606060606060606)) & 0xF0F0F0F0F0F0F0F0) & (ninth < 10);
        scan->values[i] += ninth * 100000000 * counts;
    }
}

AVX2 void scan_numbers_avx2(const char *text, size_t length, Scan *scan)
{
    const bool has_nine_digits = find_ends(text, length, scan);
    convert(text, scan);
    if (has_nine_digits)
        add_ninth_digits(text, scan);
    scan_find_bounds(scan);
}

#endif
