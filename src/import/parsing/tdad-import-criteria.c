#include "import/parsing/tdad-import-criteria.h"

#include "import/parsing/tdad-import-pattern.h"
#include "import/parsing/tdad-import-spec.h"

#define LIST_LABEL                                                                                 \
  "(?i)^[\\W\\d_]*(acceptance( criteria| scenarios?| tests?)?|expected behaviou?r|scenarios"       \
  "|受け?入れ?(基準|条件)|验收(标准|场景)|驗收(標準|場景)|(인수|수용|승인) "                       \
  "(기준|조건)|akzeptanzkriterien"                                                                 \
  "|criterios de aceptación|critérios de aceita\\w+|critères d.acceptation|критерии при[её]мки)"   \
  "[\\W_]*(\\([^()]*\\)[\\W_]*)?$"
#define SCENARIO_LABEL                                                                             \
  "(?i)^[*_]*(?:scenario|场景|シナリオ)(?: ?[\\d.]+\\w?)?[*_]* ?[:：–—-][*_]*(.*)$"
#define OTHER_LABEL "^\\*\\*[^*]+([:：]\\*\\*|\\*\\*[:：]|\\*\\*$)"
/* Gherkin whose steps mean something else outside their file. */
#define SHARED_STEPS "^[*_]*(Scenario (Outline|Template):|Background:[*_]*$)"

typedef struct {
  TdadImportScenario scenario;
  GPtrArray *blocks;
  guint indent;        /* of the block that began it */
  guint step_indent;   /* of the block with its last step */
  gboolean is_guessed; /* no label says that it is a scenario */
} Draft;

typedef struct {
  TdadCriteriaStyle style;
  gboolean takes_numbered;
  GPtrArray *drafts;
  Draft *draft;           /* the open one, or NULL */
  const TdadBlock *label; /* of the open list of criteria, or NULL */
  GHashTable *taken;      /* TdadBlock */
  gboolean has_plain;     /* some criterion is no scenario */
  gboolean has_shared_steps;
} Reader;

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  g_free (draft->scenario.name);
  g_ptr_array_unref (draft->scenario.steps);
  g_ptr_array_unref (draft->blocks);
  g_free (draft);
}

static gboolean
has_outcome (const Draft *draft)
{
  for (guint i = draft->scenario.steps->len; i > 0; i--)
    if (((TdadImportStep *)draft->scenario.steps->pdata[i - 1])->clause == TDAD_CLAUSE_THEN)
      return TRUE;
  return FALSE;
}

/* A sentence that only began like a scenario is the outcome as a whole. */
static void
make_plain (Draft *draft)
{
  GPtrArray *steps = draft->scenario.steps;
  TdadImportStep *step = steps->pdata[0];

  if (draft->scenario.name != NULL || steps->len > 1)
    return;
  g_free (step->text);
  step->text = g_strdup (((TdadBlock *)draft->blocks->pdata[0])->text->str);
  step->clause = TDAD_CLAUSE_THEN;
}

static void
close_draft (Reader *self)
{
  Draft *draft = g_steal_pointer (&self->draft);

  if (draft == NULL)
    return;
  if (draft->scenario.steps->len == 0 && !draft->is_guessed)
    tdad_import_steps_add (draft->scenario.steps, TDAD_CLAUSE_THEN, draft->scenario.name);
  if (!has_outcome (draft) && draft->is_guessed) {
    free_draft (draft);
    return;
  }
  if (!has_outcome (draft) || draft->scenario.steps->len == 1)
    self->has_plain = TRUE;
  if (!has_outcome (draft))
    make_plain (draft);
  for (guint i = 0; i < draft->blocks->len; i++)
    g_hash_table_add (self->taken, draft->blocks->pdata[i]);
  g_ptr_array_add (self->drafts, draft);
}

static void
open_draft (Reader *self, const TdadBlock *block, const char *name)
{
  close_draft (self);
  self->draft = g_new0 (Draft, 1);
  self->draft->scenario = (TdadImportScenario){ g_strdup (name), tdad_import_steps_new () };
  self->draft->blocks = g_ptr_array_new ();
  self->draft->indent = block->indent;
  if (name != NULL)
    g_ptr_array_add (self->draft->blocks, (gpointer)block);
  if (self->label != NULL)
    g_hash_table_add (self->taken, (gpointer)self->label);
}

static void
add_steps (Draft *draft, const TdadBlock *block)
{
  GPtrArray *steps = draft->scenario.steps;

  if (tdad_import_read_clause (block->text->str) != TDAD_CLAUSE_NONE)
    tdad_import_steps_split (steps, block->text->str);
  else
    tdad_import_steps_add (steps, steps->len > 0 ? TDAD_CLAUSE_AND : TDAD_CLAUSE_THEN,
                           block->text->str);
  draft->step_indent = block->indent;
  g_ptr_array_add (draft->blocks, (gpointer)block);
}

static void
add_detail (Draft *draft, const TdadBlock *block)
{
  TdadImportStep *step = draft->scenario.steps->pdata[draft->scenario.steps->len - 1];

  if (step->detail == NULL)
    step->detail = g_string_new (NULL);
  g_string_append (step->detail, block->source->str);
  g_ptr_array_add (draft->blocks, (gpointer)block);
}

static gboolean
opens_scenario (const TdadBlock *block)
{
  TdadClause clause = block != NULL && block->kind != TDAD_BLOCK_HEADING
                          ? tdad_import_read_clause (block->text->str)
                          : TDAD_CLAUSE_NONE;

  return clause == TDAD_CLAUSE_GIVEN || clause == TDAD_CLAUSE_WHEN;
}

static gboolean
is_list_label (const TdadBlock *block)
{
  return block->kind != TDAD_BLOCK_VERBATIM && tdad_import_matches (LIST_LABEL, block->text->str);
}

gboolean
tdad_import_is_criteria_label (const TdadBlock *block)
{
  return is_list_label (block) || tdad_import_matches (SCENARIO_LABEL, block->text->str);
}

/* Returns whether @block is a heading or a label. */
static gboolean
read_label (Reader *self, const TdadBlock *block)
{
  g_autofree char *name = tdad_import_capture (SCENARIO_LABEL, block->text->str);
  gboolean is_heading = block->kind == TDAD_BLOCK_HEADING;

  if (name != NULL) {
    open_draft (self, block, g_strstrip (name));
  } else if (is_list_label (block)) {
    close_draft (self);
    self->label = block;
  } else if (is_heading
             || (block->kind == TDAD_BLOCK_PARAGRAPH && block->indent == 0
                 && tdad_import_read_clause (block->text->str) == TDAD_CLAUSE_NONE
                 && tdad_import_matches (OTHER_LABEL, block->text->str))) {
    close_draft (self);
    /* Below a heading, a smaller one only groups the criteria. */
    if (self->label != NULL
        && (self->label->level == 0 || (is_heading && block->level <= self->label->level)))
      self->label = NULL;
  } else {
    return FALSE;
  }
  return TRUE;
}

/* A Given or a When usually starts the next scenario. It belongs to @draft if that has only a name
 * so far, or if it is the When that follows the draft's Given. */
static gboolean
can_take_opening (const Draft *draft, TdadClause clause)
{
  GPtrArray *steps = draft->scenario.steps;

  return steps->len == 0
         || (clause == TDAD_CLAUSE_WHEN && !has_outcome (draft)
             && ((TdadImportStep *)steps->pdata[0])->clause == TDAD_CLAUSE_GIVEN);
}

/* Returns whether @block belongs to the open scenario. */
static gboolean
continue_draft (Draft *draft, const TdadBlock *block, const TdadBlock *next)
{
  const TdadBlock *first = draft->blocks->pdata[0];
  const TdadBlock *last = draft->blocks->pdata[draft->blocks->len - 1];
  TdadClause clause = tdad_import_read_clause (block->text->str);
  gboolean has_steps = draft->scenario.steps->len > 0;
  gboolean is_below_name = draft->scenario.name != NULL
                           && (first->kind != TDAD_BLOCK_ITEM || block->indent > draft->indent);
  gboolean is_nested = has_steps && block->indent > draft->step_indent;

  /* Paragraphs of prose may begin with keywords too. */
  if (draft->is_guessed && block->kind == TDAD_BLOCK_PARAGRAPH && block->text->str[0] != '*'
      && g_str_has_suffix (last->source->str, "\n\n"))
    return FALSE;
  if (has_steps
      && (block->kind == TDAD_BLOCK_VERBATIM
          || (is_nested && clause < TDAD_CLAUSE_THEN
              && (clause == TDAD_CLAUSE_NONE || has_outcome (draft))))) {
    add_detail (draft, block);
    return TRUE;
  }

  /* Each number is a criterion of its own. */
  gboolean is_next_criterion = block->is_numbered && !is_nested && !is_below_name;
  gboolean is_step = clause >= TDAD_CLAUSE_THEN;
  if (opens_scenario (block))
    is_step = is_below_name || (!is_next_criterion && can_take_opening (draft, clause));
  else if (clause == TDAD_CLAUSE_NONE && is_below_name)
    is_step = block->kind == TDAD_BLOCK_ITEM
              || (block->kind == TDAD_BLOCK_PARAGRAPH && !has_steps && !opens_scenario (next));
  if (is_step)
    add_steps (draft, block);
  /* A remark among a named scenario's steps stays in the description, and does not end it. */
  return is_step || is_below_name;
}

static void
read_block (Reader *self, const TdadBlock *block, const TdadBlock *next)
{
  gboolean is_listed = self->label != NULL || (self->takes_numbered && block->is_numbered);

  self->has_shared_steps |= tdad_import_matches (SHARED_STEPS, block->text->str);
  if (read_label (self, block)
      || (self->draft != NULL && continue_draft (self->draft, block, next)))
    return;
  close_draft (self);
  if (is_listed && block->kind == TDAD_BLOCK_ITEM && !opens_scenario (block)
      && opens_scenario (next) && next->indent > block->indent && !next->is_numbered) {
    open_draft (self, block, block->text->str);
  } else if (is_listed && (block->kind == TDAD_BLOCK_ITEM || opens_scenario (block))) {
    open_draft (self, block, NULL);
    add_steps (self->draft, block);
  } else if (self->style != TDAD_CRITERIA_IF_ALL_SCENARIOS && opens_scenario (block)
             && tdad_import_matches ("^[*_]*(Given|GIVEN|WHEN)|^\\*\\*", block->text->str)) {
    open_draft (self, block, NULL);
    self->draft->is_guessed = TRUE;
    add_steps (self->draft, block);
  } else if (is_listed && block->kind != TDAD_BLOCK_RULE) {
    self->has_plain = TRUE;
  }
}

GPtrArray *
tdad_import_take_criteria (TdadImportItem *item, GPtrArray *blocks, TdadCriteriaStyle style,
                           TdadImportOmissions *omissions)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (free_draft);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Reader reader = { style, style == TDAD_CRITERIA_NUMBERED, drafts, .taken = taken };
  GPtrArray *rest = g_ptr_array_new ();

  for (guint i = 0; reader.takes_numbered && i < blocks->len; i++)
    reader.takes_numbered = !tdad_import_is_criteria_label (blocks->pdata[i]);
  for (guint i = 0; i < blocks->len; i++)
    read_block (&reader, blocks->pdata[i], i + 1 < blocks->len ? blocks->pdata[i + 1] : NULL);
  close_draft (&reader);

  if (drafts->len > 0 && !(reader.has_plain && style == TDAD_CRITERIA_IF_ALL_SCENARIOS)) {
    item->spec = reader.has_shared_steps ? NULL : tdad_import_write_spec (item->title, drafts);
    if (item->spec == NULL)
      tdad_import_omit (omissions, TDAD_OMITTED_SCENARIOS, item->title);
  }
  for (guint i = 0; i < blocks->len; i++)
    if (item->spec == NULL || !g_hash_table_contains (taken, blocks->pdata[i]))
      g_ptr_array_add (rest, blocks->pdata[i]);
  return rest;
}
