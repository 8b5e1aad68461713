#include "status/report/tdad-report.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include <glib/gi18n.h>

#define MAX_QUOTE_CHARS 600
#define MAX_COMMITS 5
#define MAX_ROWS 10
#define MAX_LANDINGS 50

/* GitHub refuses a body of more than 65,536 characters. The rest of the limit is room for the
 * totals, which follow the sections and have a bounded size. */
#define MAX_MARKDOWN_BYTES 40000

typedef struct {
  GString *text;
  gboolean is_markdown;
} Page;

/* A code span is the one place where Markdown makes no link, mention, image or HTML of anything. */
static void
add_quoted (Page *page, const char *words)
{
  g_autofree char *line = tdad_text_to_line (words, MAX_QUOTE_CHARS);
  gsize longest = 0;

  if (!page->is_markdown) {
    g_string_append (page->text, line);
    return;
  }
  for (const char *at = line; *at != '\0'; at++)
    longest = MAX (longest, strspn (at, "`"));

  g_autofree char *ticks = g_strnfill (longest + 1, '`');
  const char *padding = longest > 0 || line[0] == '\0' ? " " : "";
  g_string_append_printf (page->text, "%s%s%s%s%s", ticks, padding, line, padding, ticks);
}

static void
add_heading (Page *page, const char *heading)
{
  g_string_append_printf (page->text, page->is_markdown ? "\n### %s\n\n" : "\n%s\n", heading);
}

static void
begin_item (Page *page, int depth)
{
  g_string_append_printf (page->text, "%*s%s", 2 * (depth + !page->is_markdown), "",
                          page->is_markdown ? "- " : "");
}

/* Takes @remark, which is TDAD's own text and so is not quoted. @test and @remark may be NULL. */
static void
add_item (Page *page, const char *name, const char *test, char *remark)
{
  begin_item (page, 0);
  add_quoted (page, name);
  if (test != NULL) {
    g_string_append (page->text, " · ");
    add_quoted (page, test);
  }
  g_string_append_printf (page->text, "%s%s\n", remark != NULL ? ": " : "",
                          remark != NULL ? remark : "");
  g_free (remark);
}

/* Takes @words. NULL adds nothing. */
static void
add_detail (Page *page, const char *label, char *words)
{
  if (words == NULL)
    return;
  begin_item (page, 1);
  g_string_append_printf (page->text, "%s ", label);
  add_quoted (page, words);
  g_string_append_c (page->text, '\n');
  g_free (words);
}

static void
add_rest (Page *page, int depth, guint count)
{
  if (count == 0)
    return;
  begin_item (page, depth);
  g_string_append_printf (page->text, ngettext ("and %u more", "and %u more", count), count);
  g_string_append_c (page->text, '\n');
}

static void
add_regression (Page *page, JsonObject *regression)
{
  JsonArray *commits = tdad_json_get_array (regression, "commits");
  guint shown = MIN (tdad_json_length (commits), MAX_COMMITS);

  add_item (page, tdad_json_get_string (regression, "feature"),
            tdad_json_get_string (regression, "test"),
            tdad_json_get_boolean (regression, "flaky") ? g_strdup (_("flaky")) : NULL);
  add_detail (page, _("Fails with:"), g_strdup (tdad_json_get_string (regression, "error")));
  add_detail (page, _("Last good:"), tdad_wording_dup_last_good (regression));
  add_detail (page, _("Changed since:"), tdad_wording_dup_changed_files (regression));
  for (guint i = 0; i < shown; i++)
    add_detail (page, _("Commit since:"),
                tdad_wording_dup_commit (tdad_json_object_at (commits, i)));
  add_rest (page, 1, MAX (tdad_json_get_count (regression, "commitCount"), shown) - shown);
}

static void
add_flaky (Page *page, JsonObject *test)
{
  add_item (page, tdad_json_get_string (test, "feature"), tdad_json_get_string (test, "test"),
            tdad_wording_dup_flakes (test));
}

static void
add_slow (Page *page, JsonObject *test)
{
  add_item (page, tdad_json_get_string (test, "feature"), tdad_json_get_string (test, "test"),
            tdad_wording_dup_duration (tdad_json_get_number (test, "ms", 0) / 1000));
}

static void
add_agent (Page *page, JsonObject *agent)
{
  add_item (page, tdad_json_get_string (agent, "agent"), NULL, tdad_wording_dup_agent_use (agent));
}

static void
add_landing (Page *page, JsonObject *landing)
{
  const char *commit = tdad_json_get_string (landing, "commit");
  JsonArray *flags = tdad_json_get_array (landing, "flags");
  JsonArray *notes = tdad_json_get_array (landing, "notes");
  g_autofree char *short_commit = g_strndup (commit, 7);
  g_autoptr (GDateTime) at
      = g_date_time_new_from_unix_local ((gint64)tdad_json_get_number (landing, "at", 0));

  add_item (page, tdad_json_get_string (landing, "feature"), short_commit,
            at != NULL ? g_date_time_format (at, "%F %R") : NULL);
  for (guint i = 0; i < MIN (tdad_json_length (flags), MAX_ROWS); i++)
    add_detail (page, _("Flag:"), g_strdup (tdad_json_string_at (flags, i)));
  for (guint i = 0; i < tdad_json_length (notes); i++) {
    JsonObject *note = tdad_json_object_at (notes, i);

    add_detail (page, _("Agent’s note:"), g_strdup (tdad_json_get_string (note, "text")));
  }
}

static void
add_section (Page *page, const char *heading, JsonArray *rows, guint most,
             void (*add_row) (Page *, JsonObject *))
{
  guint shown = 0;

  if (tdad_json_length (rows) > 0)
    add_heading (page, heading);
  while (shown < MIN (tdad_json_length (rows), most)
         && (!page->is_markdown || page->text->len < MAX_MARKDOWN_BYTES))
    add_row (page, tdad_json_object_at (rows, shown++));
  add_rest (page, 0, tdad_json_length (rows) - shown);
}

static void
add_headline (Page *page, JsonObject *report)
{
  JsonObject *features = tdad_json_get_object (report, "features");
  guint total = tdad_json_get_count (features, "total");
  TdadTally tally = { 0 };
  guint regressions = tdad_json_length (tdad_json_get_array (report, "regressions"));

  if (page->is_markdown)
    g_string_append_printf (page->text, "## %s\n\n", _("TDAD report"));
  if (regressions == 0)
    g_string_append (page->text, _("No regressions"));
  else
    g_string_append_printf (page->text, ngettext ("%u regression", "%u regressions", regressions),
                            regressions);
  for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
    tally.in_condition[each] = tdad_json_get_count (tdad_json_get_object (report, "conditions"),
                                                    tdad_condition_get_id (each));

  g_autofree char *others = tdad_tally_dup_others (&tally, ", ");
  g_string_append (page->text, " · ");
  g_string_append_printf (page->text,
                          ngettext ("%u of %u feature green", "%u of %u features green", total),
                          tally.in_condition[TDAD_CONDITION_GREEN], total);
  g_string_append_printf (page->text, "%s\n", others);
}

G_GNUC_PRINTF (2, 3)
static void
add_fact (Page *page, const char *format, ...)
{
  va_list args;

  begin_item (page, 0);
  va_start (args, format);
  g_string_append_vprintf (page->text, format, args);
  va_end (args);
  g_string_append_c (page->text, '\n');
}

static void
add_challenges (Page *page, JsonObject *challenges)
{
  JsonArray *catches = tdad_json_get_array (challenges, "catches");
  guint shown = MIN (tdad_json_length (catches), MAX_ROWS);
  g_autofree char *use = tdad_wording_dup_agent_use (challenges);

  if (tdad_json_get_count (challenges, "steps") == 0)
    return;
  add_heading (page, _("Challenges"));
  add_fact (page, _("Cost: %s"), use);
  add_fact (page, _("%u passed, %u found a bug, %u added no usable test"),
            tdad_json_get_count (challenges, "passed"), tdad_json_get_count (challenges, "caught"),
            tdad_json_get_count (challenges, "void"));
  for (guint i = 0; i < shown; i++) {
    JsonObject *row = tdad_json_object_at (catches, i);

    add_item (page, tdad_json_get_string (row, "feature"), tdad_json_get_string (row, "tests"),
              g_strdup (_("found a bug")));
  }
  add_rest (page, 0, tdad_json_length (catches) - shown);
}

static void
add_totals (Page *page, JsonObject *totals, JsonObject *refactors)
{
  add_heading (page, _("Totals"));
  add_fact (page, _("Test results: %'u passed, %'u failed"),
            tdad_json_get_count (totals, "passed"), tdad_json_get_count (totals, "failed"));
  add_fact (page, _("Tests generated: %'u"), tdad_json_get_count (totals, "testsGenerated"));
  add_fact (page, _("Landings: %'u"), tdad_json_get_count (totals, "landings"));
  add_fact (page, _("Tampering caught: %'u"), tdad_json_get_count (totals, "tamperings"));
  add_fact (
      page, _("Refactors: %u proposed, %u accepted, %u rejected by you, %u refused by TDAD"),
      tdad_json_get_count (refactors, "proposed"), tdad_json_get_count (refactors, "accepted"),
      tdad_json_get_count (refactors, "rejected"), tdad_json_get_count (refactors, "refused"));
}

char *
tdad_report_format (JsonObject *report, TdadReportStyle style)
{
  Page page = { g_string_new (NULL), style == TDAD_REPORT_MARKDOWN };

  add_headline (&page, report);
  if (tdad_report_is_empty (report)) {
    g_string_append_printf (page.text, "\n%s\n",
                            _("Nothing is recorded yet. `tdad run`, `tdad verify` and `tdad "
                              "autopilot` add to the history."));
    return g_string_free (page.text, FALSE);
  }
  add_section (&page, _("Regressions"), tdad_json_get_array (report, "regressions"), G_MAXUINT,
               add_regression);
  add_section (&page, _("Landings"), tdad_json_get_array (report, "landings"), MAX_LANDINGS,
               add_landing);
  add_section (&page, _("Flaky tests"), tdad_json_get_array (report, "flaky"), MAX_ROWS,
               add_flaky);
  add_section (&page, _("Slowest tests"), tdad_json_get_array (report, "slowest"), MAX_ROWS,
               add_slow);
  add_section (&page, _("Agents"), tdad_json_get_array (report, "agents"), MAX_ROWS, add_agent);
  add_challenges (&page, tdad_json_get_object (report, "challenges"));
  add_totals (&page, tdad_json_get_object (report, "totals"),
              tdad_json_get_object (report, "refactors"));
  return g_string_free (page.text, FALSE);
}
