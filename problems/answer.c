/* What the problems' answers share. */
#include "problem.h"

bool job_write_count(const Job *job, const char *count)
{
    if (job->kept) {
        job->kept->count = g_strdup(count);
        return true;
    }
    write_format(job->output,
                 job->format == FORMAT_JSON ? "{\"status\": \"solved\", \"count\": \"%s\"}\n"
                                            : "%s\n",
                 count);
    return true;
}

bool job_begin_solution(const Job *job, uint64_t earlier, GError **error)
{
    /* The first few are sent at once, for whoever is watching; later ones as the buffer fills. */
    enum { SENT_AT_ONCE = 100 };
    if (job->kept)
        return true;
    if (job->output->trouble || (earlier && earlier <= SENT_AT_ONCE))
        if (!writer_flush(job->output, error))
            return false;
    if (earlier && job->format == FORMAT_TEXT)
        write_char(job->output, '\n');
    return true;
}

bool job_write_views(const Job *job, const Grid *grid, bool has_mirrors, WriteGrid write,
                     GError **error)
{
    if (job->request.goal == GOAL_CONTEST || job->request.goal == GOAL_FIRST)
        return write(grid, job, error);

    uint32_t count = 0;
    for (uint32_t view = 0; view < (has_mirrors ? 8U : 4U); view++) {
        if ((view % 2 && grid->rows != grid->columns) || (view && grid->rows * grid->columns == 1))
            continue;
        g_autoptr(Grid) turned =
            job->request.goal == GOAL_ALL ? grid_view(grid, view % 4, view >= 4, error) : NULL;
        if (job->request.goal == GOAL_ALL &&
            (!turned || !job_begin_solution(job, count, error) || !write(turned, job, error)))
            return false;
        count++;
    }
    return job->request.goal == GOAL_ALL ||
           job_write_count(job, (char[]){(char)('0' + count), '\0'});
}
