/* libFuzzer's entry for every reader and checker. GRIDREC_FUZZ names the target, which is also its
 * folder in corpus/. Each solver verifies its own answer, so an internal error is a finding; the
 * contest problems' answers go to the checker as well. */
#include "mesh/write/write.h"
#include "points/write.h"
#include "problem.h"
#include "recover/read/lattice_file.h"
#include "recover/read/read.h"
#include "recover/write.h"

#include <stdlib.h>

enum { MOST_REPORTS = 6, FEW_VERTICES = 4, MOST_VERTICES = 2000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Bounds the work by steps, so that a finding repeats. */
static gboolean is_patient(const char *stage, double fraction, gpointer reports)
{
    (void)fraction;
    return g_str_equal(stage, "reading") || ++*(size_t *)reports < MOST_REPORTS;
}

static void ignore_note(const char *sentence, void *data)
{
    (void)sentence, (void)data;
}

static Ruling check(const Judge *judge, Text input, Text output)
{
    g_autofree char *given = g_memdup2(input.bytes, input.length);
    g_autofree char *printed = g_memdup2(output.bytes, output.length);
    if (!given || !printed)
        return (Ruling){.verdict = JUDGE_FAULT};
    const NamedFile files[] = {{fmemopen(given, input.length, "r"), "in", 0},
                               {fmemopen(printed, output.length, "r"), "out", 0}};
    judge_validate(judge, files[0]);
    rewind(files[0].file);
    const Ruling ruling = judge_check(judge, files[0], files[1], (NamedFile){0});
    close_named(files[0]);
    close_named(files[1]);
    return ruling;
}

/* The checkers trust a header to size their zeroed arrays, which a sanitizer then touches. */
static bool claims_little(Text text)
{
    g_autofree char *start = g_strndup(text.bytes, text.length);
    return start && g_ascii_strtoull(start, NULL, 10) < 1000;
}

static void solve(const Problem *problem, Text text, Job job, GString *out, GError **error)
{
    const bool has_answered = problem->answer(&job, error);
    if (is_unsolvable(*error) && problem->unsolvable_answer)
        write_string(job.output, problem->unsolvable_answer);
    writer_flush(job.output, NULL);
    if ((has_answered || is_unsolvable(*error)) && problem->kit && job.format == FORMAT_TEXT &&
        !job.request.has_repeats && !job.request.is_outline && claims_little(text)) {
        const Verdict verdict = check(problem->kit->judge, text, text_in(out)).verdict;
        g_assert(verdict == ACCEPTED || verdict == JUDGE_FAULT);
    }
}

static void lay_out(Job job, GraphFormat format, RecoverOptions options, size_t most_vertices,
                    GError **error)
{
    g_auto(Network) network = {0};
    g_auto(Layout) layout = {0};
    const Report report = {&network, &layout, job.output, options.repairs};
    if (!read_graph(job.input, format, &(TableOptions){0}, &network, error) ||
        network.graph.order > most_vertices)
        return;
    if (recover(&network, &options, &layout, job.monitor, error))
        write_layout(report, job.format, error);
    else if (is_verdict(*error))
        g_assert(write_verdict(report, job.format, *error, NULL));
}

/* A lattice that is accepted must also be fit to lay out and draw a piece of itself. */
static void use_lattice(Job job, GError **error)
{
    g_auto(LatticeFile) file = {0};
    if (!read_lattice_file(job.input, &file, error))
        return;
    const Pattern *pattern = &file.pattern;
    g_autoptr(GString) edges = g_string_new(NULL);
    for (uint32_t copy = 0; copy < 1U << pattern->dimensions; copy++) {
        const Cell shift =
            combine(pattern->periods, (Cell){.at = {copy & 1, copy >> 1 & 1, copy >> 2 & 1}});
        for (size_t end = 0; end < 2 * pattern->bond_count; end++) {
            const Cell cell = cell_add(pattern->bonds[end / 2][end % 2], shift);
            g_string_append_printf(edges, "v%d_%d_%d%c", cell.row, cell.column, cell.layer,
                                   end % 2 ? '\n' : ' ');
        }
    }
    g_auto(Tokenizer) piece = {0};
    tokenizer_init(&piece, source_of_text("piece", text_in(edges)), BLOCK_BYTES, job.monitor);
    job.input = &piece;
    lay_out(job, GRAPH_UNKNOWN, (RecoverOptions){.pattern = pattern}, MOST_VERTICES, error);
    g_assert(!is_unsolvable(*error));
}

static void split(Job job, MeshFormat format, bool welds, GError **error)
{
    g_auto(MeshFile) file = {0};
    g_auto(MeshBlocks) blocks = {0};
    const MeshReading reading = {.format = format,
                                 .zone = welds && format == MESH_SU2 ? 2 : 0,
                                 .is_partial = welds,
                                 .welds = welds,
                                 .tolerance = 0.01};
    if (read_mesh(job.input, reading, &file, error) &&
        mesh_split(&file.mesh, (Orientation){0}, &blocks, job.monitor, error))
        write_mesh((MeshReport){&file, &blocks, job.output},
                   job.format == FORMAT_DOT ? FORMAT_VTK : job.format, job.monitor, error);
}

static void place_points(Job job, size_t choice, GError **error)
{
    const PointTableOptions options = {.table.columns = {choice % 11 ? NULL : "2", "y"},
                                       .name = choice % 3 ? NULL : "1",
                                       .keeps_fields = job.format == FORMAT_CSV};
    g_auto(PointTable) table = {0};
    g_auto(PointGrids) grids = {0};
    if (!read_points(job.input, &options, &table, error))
        return;
    const PointSet points = point_table_set(&table);
    const PointReport report = {&table, &grids, job.output};
    if (find_grids(&points, &(PointsOptions){0}, &grids, job.monitor, error))
        write_grids(report, job.format, error);
    else if (is_verdict(*error))
        g_assert(write_grids_verdict(report, job.format, *error, NULL));
}

static void run(const char *target, Text text, Job job, GString *out, GError **error)
{
    for (const Problem *const *problem = PROBLEMS; *problem; problem++) {
        const char *bar = memchr(text.bytes, '|', text.length);
        job.request.has_repeats = g_str_has_suffix(target, "-repeats");
        job.request.is_signed = job.request.is_unframed =
            job.request.has_repeats && text.length % 2;
        job.request.is_outline = g_str_has_suffix(target, "-outline");
        if (g_str_has_prefix(target, (*problem)->name)) {
            job.format =
                job.format == FORMAT_CSV || job.format == FORMAT_DOT ? FORMAT_TEXT : job.format;
            solve(*problem, text, job, out, error);
        } else if (g_str_equal(target, "checkers") && (*problem)->kit && bar &&
                   claims_little(text)) {
            check((*problem)->kit->judge, (Text){text.bytes, (size_t)(bar - text.bytes)},
                  text_after(text, (size_t)(bar - text.bytes) + 1));
        }
    }
    const RecoverOptions plain = {0};
    /* Searches would take all of the time that the tables' many dialects need. */
    if (g_str_equal(target, "table"))
        lay_out(job, GRAPH_UNKNOWN, plain, FEW_VERTICES, error);
    if (g_str_equal(target, "recover"))
        lay_out(job, GRAPH_UNKNOWN,
                (RecoverOptions){.repairs = text.length % 3 == 0,
                                 .is_compact = text.length % 4 == 0,
                                 .is_induced = text.length % 11 == 0},
                MOST_VERTICES, error);
    if (g_str_equal(target, "points"))
        place_points(job, text.length, error);
    if (g_str_equal(target, "lattice-file"))
        use_lattice(job, error);
    for (GraphFormat format = 0; format < GRAPH_UNKNOWN; format++)
        if (g_str_equal(target, GRAPH_FORMAT_NAMES[format]))
            lay_out(job, format, plain, MOST_VERTICES, error);
    for (MeshFormat format = 0; format < MESH_UNKNOWN; format++)
        if (g_str_equal(target, MESH_FORMAT_NAMES[format]))
            split(job, format, text.length % 3 == 0, error);
}

/* The input's length also picks the output's format, the options and the size of the blocks. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("GRIDREC_FUZZ");
    size_t reports = 0;
    const Monitor monitor = {.progress = &(GridrecProgress){is_patient, &reports},
                             .note = ignore_note};
    const Text text = {size ? (const char *)data : "", size};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(out);
    g_autoptr(GError) error = NULL;
    g_auto(Tokenizer) input = {0};
    g_assert(target);
    tokenizer_init(&input, source_of_text("in", text), size % 7 ? size + 16 : 32, &monitor);
    run(target, text,
        (Job){.input = &input,
              .output = writer,
              .format = (Format)(size % (FORMAT_DOT + 1)),
              .monitor = &monitor},
        out, &error);
    g_assert(!error || !strstr(error->message, "internal error") ||
             text_matches(text, "internal error"));
    return 0;
}
