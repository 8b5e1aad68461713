#include "service/tdad-protocol.h"

#define OPTIONS "(masbmsubbubmsbmsumasbudbu)"
#define ITEM "(ssuuumsb)"
#define ENTRY "(susbbas)"
#define ERROR "(sis)"

const GVariantType *
tdad_message_get_type (TdadMessageKind kind)
{
  static const char *const types[TDAD_N_MESSAGE_KINDS] = {
    [TDAD_COMMAND_START] = "(b" OPTIONS ")",
    [TDAD_COMMAND_FOLLOW] = "u",
    [TDAD_COMMAND_KEYS] = "(say)",
    [TDAD_COMMAND_RESIZE] = "(sqq)",
    [TDAD_COMMAND_STEER] = "(umsmsimas)",
    [TDAD_COMMAND_SAY] = "(ss)",
    [TDAD_COMMAND_ANSWER] = "(sums)",
    [TDAD_MESSAGE_WELCOME] = "()",
    [TDAD_MESSAGE_REPLY] = "(m" ERROR "s)",
    [TDAD_MESSAGE_QUEUE] = "(uuubumsmsa" ITEM ")",
    [TDAD_MESSAGE_PROGRESS] = "(mss)",
    [TDAD_MESSAGE_TEST_OUTPUT] = "(say)",
    [TDAD_MESSAGE_AGENT_STARTED] = "(sssuubbxay)",
    [TDAD_MESSAGE_AGENT_OUTPUT] = "(say)",
    [TDAD_MESSAGE_AGENT_ATTENTION] = "(sb)",
    [TDAD_MESSAGE_AGENT_FINISHED] = "(su)",
    [TDAD_MESSAGE_ENDED] = "(a" ENTRY "a" ENTRY "bmsbasxxdasms)",
    [TDAD_MESSAGE_FAILED] = ERROR,
  };

  return G_VARIANT_TYPE (types[kind]);
}

GVariant *
tdad_pack_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text != NULL ? text : "", -1));
}

GVariant *
tdad_pack_optional_text (const char *text)
{
  return g_variant_new_maybe (G_VARIANT_TYPE_STRING, text != NULL ? tdad_pack_text (text) : NULL);
}

static GVariant *
pack_texts (const char *const *texts, guint count)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  for (guint i = 0; i < count; i++)
    g_variant_builder_add_value (&list, tdad_pack_text (texts[i]));
  return g_variant_builder_end (&list);
}

static GVariant *
pack_optional_texts (const char *const *texts)
{
  return g_variant_new_maybe (G_VARIANT_TYPE_STRING_ARRAY,
                              texts != NULL ? pack_texts (texts, g_strv_length ((GStrv)texts))
                                            : NULL);
}

/* Takes @texts, which may be NULL. */
static const char *const *
unpack_optional_texts (GVariant *texts)
{
  g_autoptr (GVariant) owned = texts;

  return owned != NULL ? (const char *const *)g_variant_dup_strv (owned, NULL) : NULL;
}

GVariant *
tdad_pack_bytes (const char *key, GBytes *bytes)
{
  return g_variant_new ("(@s@ay)", tdad_pack_text (key),
                        g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
}

GBytes *
tdad_unpack_bytes (GVariant *packed, const char **key)
{
  g_autoptr (GVariant) bytes = NULL;

  g_variant_get (packed, "(&s@ay)", key, &bytes);
  return g_variant_get_data_as_bytes (bytes);
}

GVariant *
tdad_pack_options (const TdadAutopilotOptions *options)
{
  return g_variant_new (
      "(@masb@msubbub@msb@msu@masbudbu)", pack_optional_texts (options->targets),
      options->only_regressions, tdad_pack_optional_text (options->agent),
      tdad_steps_to_bits (options->skip_step), options->refactors, options->only_lands,
      options->jobs, options->in_place, tdad_pack_optional_text (options->model),
      options->interactive, tdad_pack_optional_text (options->permissions), options->max_fixes,
      pack_optional_texts (options->review), options->awaits_reviews, options->stop_after,
      options->budget_usd, options->without_sandbox, options->purpose);
}

TdadAutopilotOptions *
tdad_unpack_options (GVariant *packed)
{
  TdadAutopilotOptions *options = g_new0 (TdadAutopilotOptions, 1);
  GVariant *targets = NULL, *review = NULL;
  guint skipped = 0;

  g_variant_get (packed, "(m@asbmsubbubmsbmsum@asbudbu)", &targets, &options->only_regressions,
                 &options->agent, &skipped, &options->refactors, &options->only_lands,
                 &options->jobs, &options->in_place, &options->model, &options->interactive,
                 &options->permissions, &options->max_fixes, &review, &options->awaits_reviews,
                 &options->stop_after, &options->budget_usd, &options->without_sandbox,
                 &options->purpose);
  options->targets = unpack_optional_texts (targets);
  options->review = unpack_optional_texts (review);
  options->jobs = MIN (options->jobs, TDAD_MAX_JOBS);
  tdad_steps_from_bits (options->skip_step, skipped);
  return options;
}

GVariant *
tdad_pack_steer (const TdadSteer *steer)
{
  return g_variant_new ("(u@ms@msi@mas)", steer->kind, tdad_pack_optional_text (steer->key),
                        tdad_pack_optional_text (steer->other), steer->number,
                        pack_optional_texts (steer->keys));
}

TdadSteer *
tdad_unpack_steer (GVariant *packed)
{
  g_autoptr (TdadSteer) steer = g_new0 (TdadSteer, 1);
  GVariant *keys = NULL;
  guint kind = 0;

  g_variant_get (packed, "(umsmsim@as)", &kind, &steer->key, &steer->other, &steer->number, &keys);
  steer->keys = unpack_optional_texts (keys);
  if (kind >= TDAD_N_STEER_KINDS)
    return NULL;
  steer->kind = kind;
  return g_steal_pointer (&steer);
}

GVariant *
tdad_pack_queue (const TdadQueue *queue)
{
  GVariantBuilder items = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" ITEM));

  for (guint i = 0; i < queue->items->len; i++) {
    const TdadQueueItem *item = queue->items->pdata[i];

    g_variant_builder_add (&items, "(@s@suuu@msb)", tdad_pack_text (item->key),
                           tdad_pack_text (item->title), item->status,
                           tdad_steps_to_bits (item->skip_step), item->retries,
                           tdad_pack_optional_text (item->error), item->is_staged);
  }
  return g_variant_new ("(uuubu@ms@msa" ITEM ")", queue->state, queue->max_fixes, queue->jobs,
                        queue->sequential_tests, queue->stop_after,
                        tdad_pack_optional_text (queue->problem),
                        tdad_pack_optional_text (queue->full_run), &items);
}

TdadQueue *
tdad_unpack_queue (GVariant *packed)
{
  TdadQueue *queue = tdad_queue_new ();
  g_autoptr (GVariantIter) items = NULL;
  guint state = 0, status = 0, skipped = 0, retries = 0;
  const char *key = NULL, *title = NULL, *error = NULL;
  gboolean is_staged = FALSE;

  g_variant_get (packed, "(uuubumsmsa" ITEM ")", &state, &queue->max_fixes, &queue->jobs,
                 &queue->sequential_tests, &queue->stop_after, &queue->problem, &queue->full_run,
                 &items);
  queue->state = MIN (state, TDAD_QUEUE_COMPLETED);
  while (g_variant_iter_next (items, "(&s&suuum&sb)", &key, &title, &status, &skipped, &retries,
                              &error, &is_staged)) {
    TdadQueueItem *item = tdad_queue_add (queue, key, title);

    item->status = MIN (status, TDAD_ITEM_SKIPPED);
    item->retries = retries;
    item->is_staged = is_staged;
    item->error = g_strdup (error);
    tdad_steps_from_bits (item->skip_step, skipped);
  }
  return queue;
}

static GVariant *
pack_entries (GPtrArray *entries)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" ENTRY));

  for (guint i = 0; i < entries->len; i++) {
    const TdadSummaryEntry *entry = entries->pdata[i];

    g_variant_builder_add (
        &list, "(@su@sbb@as)", tdad_pack_text (entry->key), entry->ending,
        tdad_pack_text (entry->note), entry->is_flagged, entry->has_landed,
        pack_texts ((const char *const *)entry->agent_notes, g_strv_length (entry->agent_notes)));
  }
  return g_variant_builder_end (&list);
}

static void
unpack_entries (GVariantIter *list, GPtrArray *entries)
{
  const char *key = NULL, *note = NULL;
  guint ending = 0;
  gboolean is_flagged = FALSE, has_landed = FALSE;
  GStrv agent_notes = NULL;

  while (g_variant_iter_next (list, "(&su&sbb^as)", &key, &ending, &note, &is_flagged, &has_landed,
                              &agent_notes)) {
    TdadSummaryEntry *entry = tdad_summary_add (
        entries, key, ending <= TDAD_ENDING_REFACTORED ? ending : TDAD_ENDING_ERROR, note,
        is_flagged);

    entry->has_landed = has_landed;
    g_strfreev (entry->agent_notes);
    entry->agent_notes = agent_notes;
  }
}

static void
unpack_texts (GVariantIter *list, GPtrArray *texts)
{
  for (char *text = NULL; g_variant_iter_next (list, "s", &text);)
    g_ptr_array_add (texts, text);
}

GVariant *
tdad_pack_summary (const TdadSummary *summary)
{
  return g_variant_new (
      "(@a" ENTRY "@a" ENTRY "b@msb@asxxd@as@ms)", pack_entries (summary->entries),
      pack_entries (summary->refactors), summary->was_stopped,
      tdad_pack_optional_text (summary->stop_reason), summary->has_fault,
      pack_texts ((const char *const *)summary->notices->pdata, summary->notices->len),
      summary->input_tokens, summary->output_tokens, summary->cost_usd,
      pack_texts ((const char *const *)summary->refused->pdata, summary->refused->len),
      tdad_pack_optional_text (summary->headline));
}

TdadSummary *
tdad_unpack_summary (GVariant *packed)
{
  TdadSummary *summary = tdad_summary_new ();
  g_autoptr (GVariantIter) entries = NULL;
  g_autoptr (GVariantIter) refactors = NULL;
  g_autoptr (GVariantIter) notices = NULL;
  g_autoptr (GVariantIter) refused = NULL;

  g_variant_get (packed, "(a" ENTRY "a" ENTRY "bmsbasxxdasms)", &entries, &refactors,
                 &summary->was_stopped, &summary->stop_reason, &summary->has_fault, &notices,
                 &summary->input_tokens, &summary->output_tokens, &summary->cost_usd, &refused,
                 &summary->headline);
  unpack_entries (entries, summary->entries);
  unpack_entries (refactors, summary->refactors);
  unpack_texts (notices, summary->notices);
  unpack_texts (refused, summary->refused);
  return summary;
}

GVariant *
tdad_pack_agent (const TdadAgentInfo *info)
{
  return g_variant_new ("(@s@s@suubbx^ay)", tdad_pack_text (info->key),
                        tdad_pack_text (info->title), tdad_pack_text (info->label), info->step,
                        info->attempt, info->is_interactive, info->takes_messages, info->began_at,
                        info->folder);
}

TdadAgentInfo
tdad_unpack_agent (GVariant *packed)
{
  TdadAgentInfo info = { 0 };
  guint step = 0;

  g_variant_get (packed, "(&s&s&suubbx^&ay)", &info.key, &info.title, &info.label, &step,
                 &info.attempt, &info.is_interactive, &info.takes_messages, &info.began_at,
                 &info.folder);
  info.step = MIN (step, TDAD_STEP_BLUEPRINT);
  return info;
}

GVariant *
tdad_pack_error (const GError *error)
{
  return g_variant_new ("(si@s)", g_quark_to_string (error->domain), error->code,
                        tdad_pack_text (error->message));
}

GError *
tdad_unpack_error (GVariant *packed)
{
  const char *domain = NULL, *message = NULL;
  int code = 0;

  g_variant_get (packed, "(&si&s)", &domain, &code, &message);
  return g_error_new_literal (g_quark_from_string (domain), code, message);
}

GVariant *
tdad_pack_reply (const char *sentence, const GError *error)
{
  return g_variant_new ("(m@" ERROR "@s)", error != NULL ? tdad_pack_error (error) : NULL,
                        tdad_pack_text (sentence));
}

char *
tdad_unpack_reply (GVariant *packed, GError **error)
{
  g_autoptr (GVariant) failure = NULL;
  const char *sentence = NULL;

  g_variant_get (packed, "(m@" ERROR "&s)", &failure, &sentence);
  if (failure == NULL)
    return g_strdup (sentence);
  g_propagate_error (error, tdad_unpack_error (failure));
  return NULL;
}
