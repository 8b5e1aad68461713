#include "workspace/mutation/tdad-mutation.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include <glib/gi18n.h>

/* A variant of a batch may take this much longer than the control, before it counts as an endless
 * loop. */
#define SLOWDOWN 3
#define SPARE_MS 2000

typedef struct {
  const TdadMutationPlan *plan;
  GPtrArray *mutants;   /* in the order to try them */
  GHashTable *outcomes; /* TdadMutant → TdadVariantOutcome */
  GPtrArray *survivors; /* TdadMutant */
  /* Those that failed since the tests last passed. One of them may have spoiled the tests' data,
   * which would make the rest fail too. */
  GPtrArray *unconfirmed;
  GHashTable *reloaded; /* the sources whose edits a batch was seen to load */
  gint64 deadline;      /* 0 until a control has passed */
} Mutation;

static TdadVariantOutcome
get_outcome (const Mutation *self, const TdadMutant *mutant)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->outcomes, mutant));
}

static void
tell (const Mutation *self, const TdadMutant *mutant, const char *outcome)
{
  g_autofree char *change = g_strdup_printf ("%s → %s", mutant->from, mutant->to);
  char *line = g_strdup_printf ("%s:%u  %s  %s\n", mutant->source->path, mutant->line, outcome,
                                g_strchomp (change));
  g_autoptr (GBytes) bytes = g_bytes_new_take (line, strlen (line));

  if (self->plan->on_progress != NULL)
    self->plan->on_progress (bytes, self->plan->progress_data);
}

static void
set_outcome (Mutation *self, TdadMutant *mutant, TdadVariantOutcome outcome)
{
  g_hash_table_insert (self->outcomes, mutant, GUINT_TO_POINTER (outcome));
  if (outcome == TDAD_VARIANT_FAILED) {
    g_ptr_array_add (self->unconfirmed, mutant);
    tell (self, mutant, _("caught"));
  } else if (outcome == TDAD_VARIANT_PASSED) {
    g_ptr_array_set_size (self->unconfirmed, 0);
    g_ptr_array_add (self->survivors, mutant);
    tell (self, mutant, _("survived"));
  } else if (outcome == TDAD_VARIANT_BROKEN) {
    tell (self, mutant, _("invalid"));
  }
}

static void
forget (Mutation *self, GPtrArray *mutants)
{
  for (guint i = 0; i < mutants->len; i++)
    g_hash_table_remove (self->outcomes, mutants->pdata[i]);
  g_ptr_array_set_size (mutants, 0);
}

static void
take_closing_control (Mutation *self, TdadVariantOutcome outcome)
{
  if (outcome != TDAD_VARIANT_PASSED)
    forget (self, self->unconfirmed);
  g_ptr_array_set_size (self->unconfirmed, 0);
}

static void
start_clock (Mutation *self)
{
  if (self->deadline == 0)
    self->deadline = g_get_monotonic_time () + self->plan->seconds * G_TIME_SPAN_SECOND;
}

static gboolean
must_stop (const Mutation *self)
{
  return g_cancellable_is_cancelled (self->plan->cancel)
         || (self->deadline != 0 && g_get_monotonic_time () >= self->deadline);
}

/* A mutant shows nothing new if the same code already has a survivor, or is not run at all. */
static gboolean
is_redundant (const Mutation *self, const TdadMutant *mutant)
{
  if (mutant->statement != NULL && !mutant->statement->has_run)
    return TRUE;
  for (guint i = 0; i < self->survivors->len && self->survivors->pdata[i] != mutant; i++) {
    const TdadMutant *other = self->survivors->pdata[i];

    if (other->source == mutant->source && other->line == mutant->line && other->start < mutant->end
        && mutant->start < other->end)
      return TRUE;
  }
  return FALSE;
}

/* Returns @variant. */
static TdadVariant *
add_mutant (TdadVariant *variant, const TdadMutant *mutant)
{
  tdad_variant_add (variant, mutant->source->path, mutant->start, mutant->end, mutant->text);
  return variant;
}

static guint
count_run (const TdadSource *source)
{
  guint count = 0;

  for (guint i = 0; i < source->statements->len; i++)
    count += ((TdadStatement *)source->statements->pdata[i])->has_run;
  return count;
}

/* Many variants in one start of the runner
 *
 * The first batch begins with the probes, the control, and a trap for each source, which shows that
 * the runner loads that file anew. A later one begins with a control. Each ends with a control. */

typedef struct {
  Mutation *mutation;
  GPtrArray *queue; /* the mutants that are left */
  guint n_opening;  /* variants before them */
  guint n_told;
  gint64 timeout_ms;
  gboolean is_useless;
} Batch;

static gboolean
take_opening (Batch *self, guint index, TdadVariantOutcome outcome, gint64 duration_ms)
{
  Mutation *mutation = self->mutation;
  guint control = self->n_opening > 1 ? 1 : 0;

  if (index > control) {
    const TdadSource *source = mutation->plan->sources->pdata[index - control - 1];

    if (outcome != TDAD_VARIANT_PASSED && count_run (source) > 0)
      g_hash_table_add (mutation->reloaded, (gpointer)source);
    return TRUE;
  }
  if (index < control)
    tdad_mutant_runner_read_probes (mutation->plan->runner);
  if (self->timeout_ms == 0 || index == 1)
    self->timeout_ms = SLOWDOWN * duration_ms + SPARE_MS;
  if (index == control && outcome == TDAD_VARIANT_PASSED)
    start_clock (mutation);
  return outcome == TDAD_VARIANT_PASSED;
}

static gint64
on_variant (guint index, TdadVariantOutcome outcome, gint64 duration_ms, gboolean *skips,
            gpointer data)
{
  Batch *self = data;
  Mutation *mutation = self->mutation;

  self->n_told = index + 1;
  if (index < self->n_opening) {
    self->is_useless
        = !take_opening (self, index, outcome, duration_ms)
          || (self->n_told == self->n_opening && g_hash_table_size (mutation->reloaded) == 0);
  } else if (index - self->n_opening == self->queue->len) {
    take_closing_control (mutation, outcome);
    return *skips ? 0 : self->timeout_ms;
  } else {
    TdadMutant *mutant = self->queue->pdata[index - self->n_opening];

    if (g_hash_table_contains (mutation->reloaded, mutant->source))
      set_outcome (mutation, mutant, outcome);
  }
  /* Out of time, only the closing control is still needed, and only after a failure. */
  *skips = must_stop (mutation);
  return self->is_useless || (*skips && mutation->unconfirmed->len == 0) ? 0 : self->timeout_ms;
}

static GPtrArray *
list_variants (Batch *self, gboolean is_first)
{
  const TdadMutationPlan *plan = self->mutation->plan;
  GPtrArray *variants = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);

  if (is_first)
    g_ptr_array_add (variants, tdad_mutant_runner_make_probes (plan->runner, TRUE));
  g_ptr_array_add (variants, tdad_variant_new ());
  for (guint i = 0; is_first && i < plan->sources->len; i++) {
    g_ptr_array_add (variants, tdad_variant_new ());
    tdad_source_add_traps (plan->sources->pdata[i], variants->pdata[variants->len - 1]);
  }
  self->n_opening = variants->len;
  self->n_told = 0;
  for (guint i = 0; i < self->queue->len; i++) {
    const TdadMutant *mutant = self->queue->pdata[i];
    TdadVariant *variant = tdad_variant_new ();

    tdad_source_add_loop_limits (mutant->source, variant, i + 1, mutant);
    g_ptr_array_add (variants, add_mutant (variant, mutant));
  }
  g_ptr_array_add (variants, tdad_variant_new ());
  return variants;
}

static void
run_batches (Mutation *self)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_copy (self->mutants, NULL, NULL);
  Batch batch = { self, .queue = queue };

  for (gboolean is_first = TRUE; is_first || !must_stop (self); is_first = FALSE) {
    g_autoptr (GPtrArray) variants = list_variants (&batch, is_first);
    TdadBatchEnd end
        = tdad_mutant_runner_run_batch (self->plan->runner, variants, on_variant, &batch);
    guint next = batch.n_told - batch.n_opening;

    g_debug ("a batch told of %u of %u variants", batch.n_told, variants->len);
    /* Only a run of its own can show which of them failed outside a test. */
    if (end == TDAD_BATCH_STRAY_ERROR)
      forget (self, self->survivors);
    if (end == TDAD_BATCH_DONE || batch.is_useless || batch.n_told < batch.n_opening
        || next >= queue->len)
      break;
    /* After skipping, nobody knows which variant it was. */
    if (end == TDAD_BATCH_TIMED_OUT && !must_stop (self))
      set_outcome (self, queue->pdata[next], TDAD_VARIANT_FAILED);
    g_ptr_array_remove_range (queue, 0, next + 1);
  }
  forget (self, self->unconfirmed);
  for (guint i = 0; i < self->mutants->len; i++) {
    const TdadMutant *mutant = self->mutants->pdata[i];

    if (mutant->statement != NULL && get_outcome (self, mutant) == TDAD_VARIANT_FAILED)
      ((TdadStatement *)mutant->statement)->has_run = TRUE;
  }
}

/* A run of its own for each variant */

/* Returns whether the tests run some part of every source. */
static gboolean
find_run_statements (const TdadMutationPlan *plan)
{
  g_autoptr (GPtrArray) probes = tdad_mutant_runner_make_probes (plan->runner, FALSE);
  g_autoptr (GPtrArray) traps = tdad_variant_new ();
  gboolean runs_each = TRUE;

  if (probes->len > 0)
    tdad_mutant_runner_run (plan->runner, probes);
  tdad_mutant_runner_read_probes (plan->runner);
  for (guint i = 0; i < plan->sources->len; i++) {
    const TdadSource *source = plan->sources->pdata[i];

    tdad_source_add_traps (source, traps);
    runs_each &= count_run (source) > 0 || source->statements->len == 0;
  }
  if (traps->len == 0 || tdad_mutant_runner_run (plan->runner, traps) == TDAD_VARIANT_PASSED)
    return runs_each;

  g_debug ("statements ran that no probe told of, so all are taken to run");
  for (guint s = 0; s < plan->sources->len; s++) {
    const TdadSource *source = plan->sources->pdata[s];

    for (guint i = 0; i < source->statements->len; i++)
      ((TdadStatement *)source->statements->pdata[i])->has_run = TRUE;
  }
  return TRUE;
}

/* Tests that fail in a fresh copy may need the project's build. */
static gboolean
pass_control (const TdadMutationPlan *plan, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (tdad_mutant_runner_run_control (plan->runner, &cause)
      || (tdad_mutant_runner_set_building (plan->runner, TRUE)
          && tdad_mutant_runner_run_control (plan->runner, NULL)))
    return TRUE;
  return tdad_fail_cannot_run (error, _("its tests do not pass in a copy of the project: %s"),
                               cause->message);
}

/* Tests that seem not to run a file may need the build too: they could be running an old build of
 * that file. */
static gboolean
prepare (const TdadMutationPlan *plan, GError **error)
{
  if (!pass_control (plan, error))
    return FALSE;
  if (find_run_statements (plan) || !tdad_mutant_runner_set_building (plan->runner, TRUE))
    return TRUE;
  if (tdad_mutant_runner_run_control (plan->runner, NULL))
    find_run_statements (plan);
  else
    tdad_mutant_runner_set_building (plan->runner, FALSE);
  return TRUE;
}

static gboolean
is_left (const Mutation *self, const TdadMutant *mutant)
{
  return get_outcome (self, mutant) == TDAD_VARIANT_UNTRIED && !is_redundant (self, mutant);
}

static gboolean
needs_single_runs (const Mutation *self)
{
  if (g_hash_table_size (self->reloaded) < self->plan->sources->len)
    return TRUE;
  for (guint i = 0; i < self->mutants->len && !must_stop (self); i++)
    if (is_left (self, self->mutants->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
run_singly (Mutation *self, GError **error)
{
  TdadMutantRunner *runner = self->plan->runner;
  gboolean knows_run = g_hash_table_size (self->reloaded) == self->plan->sources->len;

  if (!(knows_run ? pass_control (self->plan, error) : prepare (self->plan, error)))
    return FALSE;
  start_clock (self);
  for (guint i = 0; i < self->mutants->len && !must_stop (self); i++) {
    TdadMutant *mutant = self->mutants->pdata[i];
    g_autoptr (GPtrArray) variant = add_mutant (tdad_variant_new (), mutant);

    if (is_left (self, mutant))
      set_outcome (self, mutant, tdad_mutant_runner_run (runner, variant));
  }
  if (self->unconfirmed->len == 0)
    return TRUE;

  g_autoptr (GPtrArray) unedited = tdad_variant_new ();
  TdadVariantOutcome outcome = tdad_mutant_runner_run (runner, unedited);
  if (outcome != TDAD_VARIANT_PASSED && self->survivors->len == 0)
    return tdad_fail_cannot_run (
        error, "%s",
        _("its tests no longer passed after the mutants; they may keep data between runs"));
  take_closing_control (self, outcome);
  return TRUE;
}

/* The result */

typedef struct {
  const TdadSource *source;
  TdadLineIndex *index;
  GHashTable *marks; /* line → TdadLineMark */
  GHashTable *unrun; /* lines */
} Tally;

static TdadLineMark *
ensure_mark (Tally *self, guint line)
{
  TdadLineMark *mark = g_hash_table_lookup (self->marks, GUINT_TO_POINTER (line));

  if (mark == NULL) {
    mark = g_new (TdadLineMark, 1);
    *mark = tdad_line_index_mark (self->index, line);
    g_hash_table_insert (self->marks, GUINT_TO_POINTER (line), mark);
  }
  return mark;
}

static void
add_unrun (Tally *self, TdadStrength *strength, const TdadStatement *statement, guint line)
{
  if (!g_hash_table_add (self->unrun, GUINT_TO_POINTER (line)))
    return;

  g_autofree char *code = tdad_source_dup_statement (self->source, statement);
  ensure_mark (self, line);
  tdad_strength_add_survivor (strength, self->source->path, line, code, NULL);
}

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  return (int)((const TdadLineMark *)a)->line - (int)((const TdadLineMark *)b)->line;
}

static void
tally_source (const Mutation *self, const TdadSource *source, TdadStrength *strength)
{
  g_autoptr (TdadLineIndex) index = tdad_line_index_new (source->content);
  g_autoptr (GHashTable) marks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) unrun = g_hash_table_new (NULL, NULL);
  Tally tally = { source, index, marks, unrun };

  for (guint i = 0; !self->plan->skips_unrun && i < source->statements->len; i++) {
    const TdadStatement *statement = source->statements->pdata[i];

    if (!statement->has_run && tdad_lines_touch (source->lines, statement->line, statement->line))
      add_unrun (&tally, strength, statement, statement->line);
  }
  for (guint i = 0; i < source->mutants->len; i++) {
    const TdadMutant *mutant = source->mutants->pdata[i];
    const TdadStatement *statement = mutant->statement;
    TdadVariantOutcome outcome = get_outcome (self, mutant);

    if (statement != NULL && !statement->has_run && !self->plan->skips_unrun
        && !tdad_lines_touch (source->lines, statement->line, statement->line))
      add_unrun (&tally, strength, statement, mutant->line);
    if (outcome == TDAD_VARIANT_BROKEN
        || (outcome != TDAD_VARIANT_FAILED && is_redundant (self, mutant)))
      continue;

    TdadLineMark *mark = ensure_mark (&tally, mutant->line);
    mark->n_caught += outcome == TDAD_VARIANT_FAILED;
    mark->n_untried += outcome == TDAD_VARIANT_UNTRIED;
    if (outcome == TDAD_VARIANT_PASSED)
      tdad_strength_add_survivor (strength, source->path, mutant->line, mutant->from, mutant->to);
  }

  g_autoptr (GList) made = g_hash_table_get_values (marks);
  for (GList *mark = made; mark != NULL; mark = mark->next)
    g_array_append_vals (tdad_strength_ensure_marks (strength, source->path), mark->data, 1);
  if (made != NULL)
    g_array_sort (tdad_strength_ensure_marks (strength, source->path), compare_marks);
}

/* Tests that pass without running any statement must use another copy of the code, so "no test runs
 * this" would be untrue. */
static gboolean
runs_nothing (const Mutation *self)
{
  gboolean has_statements = FALSE;

  for (guint i = 0; i < self->plan->sources->len; i++) {
    const TdadSource *source = self->plan->sources->pdata[i];

    if (count_run (source) > 0)
      return FALSE;
    has_statements |= source->statements->len > 0;
  }
  for (guint i = 0; i < self->mutants->len; i++)
    if (get_outcome (self, self->mutants->pdata[i]) == TDAD_VARIANT_FAILED)
      return FALSE;
  return has_statements;
}

gboolean
tdad_mutation_measure (const TdadMutationPlan *plan, TdadStrength *strength, GError **error)
{
  g_autoptr (GPtrArray) mutants = tdad_sources_list_mutants (plan->sources);
  g_autoptr (GHashTable) outcomes = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) survivors = g_ptr_array_new ();
  g_autoptr (GPtrArray) unconfirmed = g_ptr_array_new ();
  g_autoptr (GHashTable) reloaded = g_hash_table_new (NULL, NULL);
  Mutation self = { plan, mutants, outcomes, survivors, unconfirmed, reloaded, 0 };

  tdad_mutant_runner_set_sources (plan->runner, plan->sources);
  if (tdad_mutant_runner_can_batch (plan->runner))
    run_batches (&self);
  if (g_cancellable_set_error_if_cancelled (plan->cancel, error)
      || (needs_single_runs (&self) && !run_singly (&self, error))
      || g_cancellable_set_error_if_cancelled (plan->cancel, error))
    return FALSE;
  if (g_hash_table_size (strength->marks) == 0 && runs_nothing (&self))
    return tdad_fail_cannot_run (error, "%s",
                                 _("its tests run none of its code in a copy of the project; they "
                                   "may load it from an installed package or a container"));
  for (guint i = 0; i < plan->sources->len; i++)
    tally_source (&self, plan->sources->pdata[i], strength);
  tdad_strength_sort (strength);
  return TRUE;
}

gboolean
tdad_mutation_keep_run_sources (const TdadMutationPlan *plan, GError **error)
{
  tdad_mutant_runner_set_sources (plan->runner, plan->sources);
  if (!pass_control (plan, error))
    return FALSE;

  g_autoptr (GPtrArray) probes = tdad_mutant_runner_make_probes (plan->runner, FALSE);
  tdad_mutant_runner_run (plan->runner, probes);
  tdad_mutant_runner_read_probes (plan->runner);
  tdad_mutant_runner_restore (plan->runner);
  for (guint i = plan->sources->len; i-- > 0;)
    if (count_run (plan->sources->pdata[i]) == 0)
      g_ptr_array_remove_index (plan->sources, i);
  return TRUE;
}
