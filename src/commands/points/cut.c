#include "points/cut.h"

void line_add(Line *line, double value)
{
    const double offset = value - line->mean;
    line->mean += offset / ++line->count;
    line->squares += offset * (value - line->mean);
}

double cost_as_strewn(uint32_t count, double length)
{
    return count ? count * (1 + log(length / count)) : 0;
}

/* Cuts at the gaps that are wider than this. Returns the cost of the values, as an unordered set.
 */
static double cut_at_gaps(Cut *cut, double widest)
{
    cut->line_count = 0;
    for (uint32_t i = 0; i < cut->count; i++) {
        if (i == 0 || cut->sorted[i].value - cut->sorted[i - 1].value > widest)
            cut->lines[cut->line_count++] = (Line){0};
        line_add(&cut->lines[cut->line_count - 1], cut->sorted[i].value);
        cut->line_of[cut->sorted[i].point] = cut->line_count - 1;
    }
    const double range = cut->sorted[cut->count - 1].value - cut->sorted[0].value + cut->floor;
    const double freedom = cut->count - cut->line_count;
    double squares = 0;
    double cost = cost_as_strewn(cut->line_count, range);
    for (const Line *line = cut->lines; line < cut->lines + cut->line_count; line++) {
        squares += line->squares;
        cost += (line->count - 1) * (1 - log(line->count));
    }
    return cost + freedom / 2 *
                      (1 + log(2 * G_PI * MAX(squares / MAX(freedom, 1), cut->floor * cut->floor)));
}

bool cut_where_cheapest(Cut *cut)
{
    const double range = cut->sorted[cut->count - 1].value - cut->sorted[0].value;
    const double as_strewn = cut_at_gaps(cut, -1);
    double least = as_strewn;
    double best = -1;
    for (int power = 0; ldexp(cut->least_gap, power) < range; power++) {
        const double cost = cut_at_gaps(cut, ldexp(cut->least_gap, power));
        if (cost < least && cut->line_count > 1) {
            best = ldexp(cut->least_gap, power);
            least = cost;
        }
    }
    cut_at_gaps(cut, best);
    return least < as_strewn - log(cut->count);
}

bool cut_into(Cut *cut, uint32_t wanted, uint32_t longest, const Cut *other, GError **error)
{
    const size_t width = (size_t)cut->count + 1;
    cut->line_count = 0;
    if (wanted > cut->count || (double)wanted * longest < cut->count ||
        (double)wanted * longest * cut->count > MOST_CUT_WORK)
        return true;
    auto_array uint32_t *starts = array_new(uint32_t, width * (wanted + 1), error);
    auto_array double *least = starts ? array_new(double, 2 * width, error) : NULL;
    auto_array size_t *seen = least ? array_new(size_t, width, error) : NULL;
    if (!seen)
        return false;
    for (size_t end = 1; end < width; end++)
        least[end] = INFINITY;
    for (size_t slot = width; slot < width * (wanted + 1); slot++) {
        const size_t end = slot % width;
        const double *before = least + (slot / width + 1) % 2 * width;
        double *own = least + slot / width % 2 * width + end;
        Line line = {0};
        *own = INFINITY;
        for (size_t start = end; start-- > 0 && line.count < longest;) {
            size_t *mark = &seen[other ? other->line_of[cut->sorted[start].point] : start];
            if (*mark == slot)
                break;
            *mark = slot;
            line_add(&line, cut->sorted[start].value);
            starts[slot] = before[start] + line.squares < *own ? (uint32_t)start : starts[slot];
            *own = MIN(*own, before[start] + line.squares);
        }
    }
    cut->line_count = least[wanted % 2 * width + cut->count] < INFINITY ? wanted : 0;
    for (uint32_t line = cut->line_count, end = cut->count; line-- > 0;) {
        cut->lines[line] = (Line){0};
        for (const uint32_t start = starts[(line + 1) * width + end]; end > start; end--) {
            line_add(&cut->lines[line], cut->sorted[end - 1].value);
            cut->line_of[cut->sorted[end - 1].point] = line;
        }
    }
    return true;
}

double cut_gap_before(const Cut *cut, uint32_t line)
{
    return cut->lines[line].mean - cut->lines[line - 1].mean;
}

int32_t cut_multiple_of(const Cut *cut, double gap, double pitch)
{
    const double multiple = rint(gap / pitch);
    return multiple <= (double)LONGEST_BRIDGE &&
                   fabs(gap - multiple * pitch) < EVEN_GAP * pitch + sqrt(cut->variance)
               ? (int32_t)multiple
               : 0;
}

void cut_number_lines(Cut *cut, bool has_lanes, double *room)
{
    uint32_t count = 0;
    for (const Line *line = cut->lines; line < cut->lines + cut->line_count; line++)
        if (line->count > 1)
            room[count++] = line->squares / (line->count - 1);
    sort_reals(room, count);
    cut->variance = MAX(count ? room[count / 2] : 0, cut->floor * cut->floor);

    for (uint32_t line = 1; line < cut->line_count; line++)
        room[line - 1] = cut_gap_before(cut, line);
    sort_reals(room, cut->line_count - 1);
    for (uint32_t first = 0, last = 0, most = 0; first + 1 < cut->line_count; first++) {
        while (last + 1 < cut->line_count && room[last] <= room[first] * (1 + 2 * EVEN_GAP))
            last++;
        cut->pitch = last - first > most ? room[(first + last) / 2] : cut->pitch;
        most = MAX(most, last - first);
    }
    double pitches = 0;
    for (uint32_t line = 1; line < cut->line_count; line++)
        pitches += MAX(rint(cut_gap_before(cut, line) / cut->pitch), 1);
    const double commonest = cut->pitch;
    cut->pitch = (cut->lines[cut->line_count - 1].mean - cut->lines->mean) / pitches;
    cut->is_even = has_lanes;
    for (uint32_t line = 1; line < cut->line_count; line++)
        cut->is_even &= cut_multiple_of(cut, cut_gap_before(cut, line), cut->pitch) > 0;
    cut->pitch = cut->is_even ? cut->pitch : commonest;
    cut->lines[0].number = 0;
    for (uint32_t line = 1; line < cut->line_count; line++)
        cut->lines[line].number =
            cut->lines[line - 1].number +
            (cut->is_even ? cut_multiple_of(cut, cut_gap_before(cut, line), cut->pitch) : 1);
}

/* Of telling a line's own variance. */
static double cost_of_variance(const Line *line)
{
    return 1.5 + log(line->count) / 2;
}

double cut_line_variance(const Cut *cut, const Line *line)
{
    const double own = MAX(line->squares / MAX(line->count - 1, 1), cut->floor * cut->floor);
    const double ratio = own / cut->variance;
    return (line->count - 1) * (ratio - 1 - log(ratio)) / 2 > cost_of_variance(line)
               ? own
               : cut->variance;
}

double cost_of_lines(const Cut *cut)
{
    double cost = 0;
    for (uint32_t i = 0; i < cut->line_count; i++) {
        const double own = cut_line_variance(cut, &cut->lines[i]);
        const double variance = own / cut->lines[i].count;
        cost += own != cut->variance ? cost_of_variance(&cut->lines[i]) : 0;
        const double gap = cut_gap_before(cut, MAX(i, 1));
        const double as_new = MAX(1 + log(gap / sqrt(2 * G_PI * variance)), 1);
        const double miss = gap - MAX(cut->is_even ? rint(gap / cut->pitch) : 1, 1) * cut->pitch;
        cost += i < 2 ? as_new : 0.5 + MIN(as_new, 0.5 + miss * miss / (4 * variance));
    }
    return cost;
}

void cut_drop_lone_lines(Cut *cut)
{
    uint32_t few = 1;
    for (uint32_t line = 0; line < cut->line_count; line++)
        few = MAX(few, cut->lines[line].count / LONE_LINE_SHARE);
    uint32_t kept = 0;
    for (uint32_t line = 0, i = 0; line < cut->line_count; line++) {
        const Line own = cut->lines[line];
        for (const uint32_t end = i + own.count; i < end; i++)
            cut->line_of[cut->sorted[i].point] = own.count > few ? kept : UINT32_MAX;
        if (own.count > few)
            cut->lines[kept++] = own;
    }
    cut->line_count = kept;
}
