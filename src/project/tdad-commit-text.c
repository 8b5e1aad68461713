#include "project/tdad-commit-text.h"

#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-config.h"
#include "project/tdad-feature-files.h"

/* The width that git's documentation advises, and that every common commit linter accepts. */
#define WIDTH 72
#define MIN_TITLE_CHARS 24
#define MAX_PARAGRAPH_CHARS 2000
#define MAX_PARAGRAPHS 12
#define MAX_SCENARIOS 20

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

/* On one line, and unable to pass for a trailer of ours, a revert or an order to skip CI. */
static char *
defuse (const char *text)
{
  g_autofree char *line = tdad_text_to_line (text, MAX_PARAGRAPH_CHARS);
  g_autofree char *no_trailer = replace (line, "(?i)\\b(Tdad-\\w+):", "\\1");
  g_autofree char *no_revert = replace (no_trailer, "This (reverts commit)", "It \\1");

  return replace (no_revert, "(?i)\\[((?:skip|no)[ -](?:ci|actions)|(?:ci|actions)[ -]skip)\\]",
                  "(\\1)");
}

char *
tdad_commit_text_keep_issues_open (const char *text)
{
  return text != NULL
             ? replace (text,
                        "(?i)\\b((?:clos|fix|resolv|implement)\\w*:?\\s+(?:issues?\\s+)?)"
                        "((?:[\\w./-]*#|GH-)\\d+|https?://\\S+/(?:issues|work_items)/\\d+)",
                        "\\1(\\2)")
             : NULL;
}

/* The subject */

/* `PROJ-123` or `#123`, but not the name of a standard. */
static char *
find_ticket (const TdadNode *feature, const char *summary, const char *branch)
{
  const char *places[] = { summary, feature != NULL ? feature->title : NULL,
                           feature != NULL ? feature->description : NULL, branch };
  char *ticket = NULL;

  for (guint i = 0; ticket == NULL && i < G_N_ELEMENTS (places); i++)
    ticket = tdad_text_capture (
        "((?<![A-Za-z0-9])(?!(?:UTF|SHA|ISO|RFC|AES)-)[A-Z][A-Z0-9]+-[0-9]+|(?<!\\w)#[0-9]+\\b)",
        places[i]);
  return ticket;
}

static char *
dup_title (const TdadCommitText *self, const char *ticket, gboolean is_lower_case)
{
  g_autofree char *line = defuse (self->summary != NULL ? self->summary : self->feature->title);
  g_autofree char *name = g_regex_escape_string (ticket != NULL ? ticket : "", -1);
  g_autofree char *mention
      = g_strdup_printf ("^[\\[(]?%s[\\])]?:? | [\\[(]?%s[\\])]?$", name, name);
  g_autofree char *sentence = replace (line, "(?<=\\w\\w)[.!] +\\p{Lu}.*|\\.+$", "");
  char *title = ticket != NULL ? replace (sentence, mention, "") : g_strdup (sentence);

  /* "API" and "GitHub" stay as they are. */
  if (is_lower_case && g_regex_match_simple ("^[A-Z][^\\s\\p{Lu}]*(\\s|$)", title, 0, 0))
    title[0] = g_ascii_tolower (title[0]);
  return title;
}

/* Between words, where there are any. */
static void
shorten (char *title, glong max_chars)
{
  if (g_utf8_strlen (title, -1) <= max_chars)
    return;

  char *end = g_utf8_offset_to_pointer (title, max_chars);
  char *space = g_strrstr_len (title, end - title + 1, " ");
  *(space != NULL ? space : end) = '\0';
}

static char *
fill_subject (const TdadCommitText *self, const char *subject, const char *title,
              const char *ticket)
{
  const TdadNode *feature = self->feature;
  const char *folder = self->scope != NULL ? self->scope
                       : feature != NULL   ? feature->parent->key
                                           : "";
  /* The title comes last, so that its own brackets are left alone. */
  g_autofree char *filled = tdad_text_fill (subject, "type", self->type, "folder", folder, "key",
                                            feature != NULL ? feature->key : "", "ticket",
                                            ticket != NULL ? ticket : "", NULL);
  g_autofree char *tidy = replace (filled, "\\(\\)|\\[\\]", "");
  g_autofree char *trimmed = replace (tidy, "^[\\s:]+", "");
  g_autofree char *whole = tdad_text_fill (trimmed, "title", title, NULL);

  return tdad_text_to_line (whole, G_MAXINT);
}

/* Returns whether the title is there whole. */
static gboolean
append_subject (GString *message, const TdadCommitText *self, const char *subject,
                const char *branch)
{
  g_autofree char *ticket = strstr (subject, "{ticket}") != NULL
                                ? find_ticket (self->feature, self->summary, branch)
                                : NULL;
  g_autofree char *title = dup_title (self, ticket, strstr (subject, "{type}") != NULL);
  g_autofree char *frame = fill_subject (self, subject, "x", ticket);
  gsize length = strlen (title);

  shorten (title, MAX (MIN_TITLE_CHARS, WIDTH + 1 - g_utf8_strlen (frame, -1)));

  g_autofree char *line = fill_subject (self, subject, title, ticket);
  g_string_append (message, line);
  return strlen (title) == length;
}

/* The body */

static void
append_wrapped (GString *message, const char *first, const char *text)
{
  g_autofree char *line = defuse (text);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  int indent = g_str_equal (first, "- ") ? 2 : 0;
  glong column = g_utf8_strlen (first, -1);

  g_string_append_printf (message, "\n%s", first);
  for (guint i = 0; words[i] != NULL; i++) {
    glong width = g_utf8_strlen (words[i], -1);
    /* `git commit --amend` would drop a line that began with `#12`. */
    gboolean breaks = i > 0 && column + 1 + width > WIDTH && words[i][0] != '#';

    g_string_append_printf (message, "%s%*s%s", breaks ? "\n" : "", breaks ? indent : i > 0, "",
                            words[i]);
    column = (breaks ? indent : column + (i > 0)) + width;
  }
}

static void
append_paragraphs (GString *message, const char *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_auto (GStrv) paragraphs = g_regex_split_simple ("\\n\\s*\\n", valid, 0, 0);

  for (guint i = 0; paragraphs[i] != NULL && i < MAX_PARAGRAPHS; i++) {
    g_auto (GStrv) items = g_regex_split_simple ("(?:^|\\n)\\s*[-*] ", paragraphs[i], 0, 0);

    if (tdad_text_is_blank (paragraphs[i]))
      continue;
    g_string_append_c (message, '\n');
    for (guint j = 0; items[j] != NULL && j <= MAX_SCENARIOS; j++)
      if (!tdad_text_is_blank (items[j]) || (i + j == 0 && label[0] != '\0'))
        append_wrapped (message, j > 0 ? "- " : i == 0 ? label : "", items[j]);
  }
}

static void
append_scenarios (GString *message, const char *const *names)
{
  guint count = names != NULL ? g_strv_length ((GStrv)names) : 0;

  if (count > 0)
    g_string_append (message, "\n\nTested:");
  for (guint i = 0; i < MIN (count, MAX_SCENARIOS); i++)
    append_wrapped (message, "- ", names[i]);
  if (count > MAX_SCENARIOS)
    g_string_append_printf (message, "\n- and %u more", count - MAX_SCENARIOS);
}

/* Whether @subject has all the words of @text. */
static gboolean
says_all (const char *subject, const char *text)
{
  g_autofree char *line = defuse (text != NULL ? text : "");
  g_autofree char *sentence = replace (line, "\\.+$", "");
  g_autofree char *words = g_utf8_casefold (sentence, -1);
  g_autofree char *whole = g_utf8_casefold (subject, -1);

  return strstr (whole, words) != NULL;
}

static void
append_own_words (GString *message, const TdadCommitText *self, const char *subject,
                  const char *branch)
{
  const char *title = self->summary != NULL ? self->summary : self->feature->title;
  gboolean is_whole = append_subject (message, self, subject, branch);
  gboolean is_why_said = says_all (message->str, self->why);

  if (!is_whole && g_strcmp0 (title, self->why) != 0)
    append_paragraphs (message, "", title);
  if (!is_why_said)
    append_paragraphs (message, "", self->why);
  append_scenarios (message, self->scenarios);
  append_paragraphs (message, "Notes: ", self->notes);
  append_paragraphs (message, "To review: ", self->remarks);
}

/* git reads trailers only from the last paragraph, so ours join those that the user has given. */
static void
append_trailers (GString *message, const TdadCommitText *self)
{
  g_autofree char *key
      = self->names_feature ? tdad_text_to_line (self->feature->key, G_MAXINT) : NULL;

  if (key == NULL && self->job == NULL)
    return;
  if (self->given == NULL
      || !g_regex_match_simple ("\\n\\n([\\w-]+: .+(\\n|$))+$", message->str, 0, 0))
    g_string_append_c (message, '\n');
  if (key != NULL)
    g_string_append_printf (message, "\nTdad-Feature: %s", key);
  if (self->job != NULL)
    g_string_append_printf (message, "\nTdad-Job: %s", self->job);
}

char *
tdad_commit_text_format_with (const TdadCommitText *self, const char *subject, const char *branch)
{
  GString *message = g_string_new (NULL);

  if (self->given != NULL) {
    g_autofree char *valid = g_utf8_make_valid (tdad_text_skip_bom (self->given), -1);
    g_autofree char *given = tdad_text_with_lf (valid);

    g_string_append (message, g_strstrip (given));
  } else {
    append_own_words (message, self, subject != NULL ? subject : TDAD_DEFAULT_SUBJECT, branch);
  }
  for (guint i = 0; self->reverted != NULL && self->reverted[i] != NULL; i++)
    g_string_append_printf (message, "%s\nThis reverts commit %s.", i == 0 ? "\n" : "",
                            self->reverted[i]);
  append_trailers (message, self);
  return g_string_free (message, FALSE);
}

static char *
dup_agents_words (const TdadMask *mask, const char *text)
{
  g_autofree char *masked = tdad_mask_text (mask, text);

  return tdad_commit_text_keep_issues_open (masked);
}

/* Each part is masked before it is wrapped or cut, which would hide a secret from the mask. */
char *
tdad_commit_text_format (const TdadCommitText *self, const char *home)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (home, problems);
  g_autoptr (TdadMask) mask = tdad_mask_new (home);
  g_autofree char *branch = tdad_git_is_repository (home) ? tdad_git_dup_branch (home) : NULL;
  g_autofree char *summary
      = tdad_mask_text (mask, self->summary != NULL ? self->summary : self->feature->title);
  g_autofree char *why = tdad_mask_text (mask, self->why);
  g_autofree char *notes = dup_agents_words (mask, self->notes);
  g_autofree char *remarks = dup_agents_words (mask, self->remarks);
  g_autoptr (GPtrArray) scenarios = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  TdadCommitText masked = *self;

  for (guint i = 0; self->scenarios != NULL && self->scenarios[i] != NULL; i++)
    g_ptr_array_add (scenarios, dup_agents_words (mask, self->scenarios[i]));
  masked.scenarios = (const char *const *)scenarios->pdata;
  masked.summary = summary;
  masked.why = why;
  masked.notes = notes;
  masked.remarks = remarks;
  return tdad_commit_text_format_with (&masked, config->subject, branch);
}

char *
tdad_commit_text_format_feature (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadGherkin) spec = tdad_feature_read_spec (project, feature, NULL);
  g_auto (GStrv) scenarios = spec != NULL ? tdad_gherkin_dup_names (spec) : NULL;

  return tdad_commit_text_format (
      &(TdadCommitText){ feature->is_bug ? "fix" : "feat", feature, .why = feature->description,
                         .scenarios = (const char *const *)scenarios, .names_feature = TRUE },
      project->root);
}
