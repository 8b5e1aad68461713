#include "agent/tdad-agent-kinds.h"
#include "agent/tdad-preset-data.h"
#include "base/tdad-text.h"
#include "cli/tdad-reference.h"
#include "stack/tdad-runner-kinds.h"

#define MAX_DESCRIPTION 80

typedef struct {
  const char *typed;
  const char *option; /* `--agent=` where the word began so, else empty */
  char *folder;       /* as -C has it */
  const char *kind;   /* the answer's first line */
  GString *matches;
} Completion;

static void
offer (Completion *self, const char *word, const char *description)
{
  g_autofree char *line = tdad_text_to_line (description, MAX_DESCRIPTION);

  if (g_str_has_prefix (word, self->typed) && strpbrk (word, "\t\n") == NULL)
    g_string_append_printf (self->matches, "%s%s\t%s\n", self->option, word, line);
}

static void
offer_list (Completion *self, const char *list)
{
  g_auto (GStrv) words = g_strsplit_set (list, "|,", -1);

  for (guint i = 0; words[i] != NULL; i++)
    offer (self, words[i], "");
}

static void
offer_nodes (Completion *self, gboolean features, gboolean folders)
{
  g_autofree char *root = tdad_project_find_root (self->folder, NULL);
  g_autoptr (TdadProject) project = root != NULL ? tdad_project_load (root) : NULL;

  /* The first is the root. */
  for (guint i = 1; project != NULL && i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE ? features : folders)
      offer (self, node->key, node->title);
  }
}

static void
offer_presets (Completion *self)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = json_object_get_members (presets);

  for (GList *each = ids; each != NULL; each = each->next) {
    JsonObject *data = tdad_json_get_object (presets, each->data);
    g_autofree char *program = tdad_preset_data_find_program (data);

    /* The registry's agents are many, so only those that are installed are offered. */
    if (program != NULL || json_object_has_member (data, "unattended")
        || json_object_has_member (data, "interactive"))
      offer (self, each->data, "");
  }
}

/* @name is what --help calls the value. */
static void
offer_values (Completion *self, const char *name)
{
  if (g_str_equal (name, "FILE"))
    self->kind = "files";
  else if (g_str_equal (name, "DIR"))
    self->kind = "folders";
  else if (IS_ONE_OF (name, "TARGET", "A", "B", "FEATURE", "PATH"))
    offer_nodes (self, !g_str_equal (name, "PATH"), !g_str_equal (name, "FEATURE"));
  else if (g_str_equal (name, "AGENT"))
    for (guint i = 0; i < tdad_dialect_count (); i++)
      offer (self, tdad_dialect_get (i)->id, tdad_dialect_get (i)->label);
  else if (g_ascii_islower (*name))
    offer_list (self, name);
}

static void
offer_runners (Completion *self)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (!tdad_runner_kind_needs_command (*kind))
      offer (self, (*kind)->id, "");
}

static void
offer_option_values (Completion *self, const GOptionEntry *option)
{
  if (g_str_equal (option->long_name, "agent"))
    offer_presets (self);
  else if (g_str_equal (option->long_name, "runner"))
    offer_runners (self);
  else
    offer_values (self, option->arg_description);
}

static void
offer_options (Completion *self, const TdadCliCommand *command)
{
  for (const GOptionEntry *each = command->options; each != NULL && each->long_name; each++) {
    g_autofree char *word = g_strconcat ("--", each->long_name, NULL);
    offer (self, word, _ (each->description));
  }
  offer (self, "--help", "");
}

static void
offer_argument (Completion *self, const TdadCliCommand *command, guint position)
{
  g_auto (GStrv) names = g_strsplit (command->arguments, " ", -1);
  guint n_names = g_strv_length (names);

  if (position == 0 && command->choices != NULL) {
    offer_list (self, command->choices);
  } else if (n_names > 0 && (position < n_names || strstr (names[n_names - 1], "…") != NULL)) {
    const char *usage = names[MIN (position, n_names - 1)];
    const char *start = usage + (*usage == '[');
    g_autofree char *name = g_strndup (start, strcspn (start, "]…"));

    offer_values (self, name);
  }
}

/* The option that @word names, before any `=`, if that takes a value. */
static const GOptionEntry *
find_option (const TdadCliCommand *command, const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "="));

  for (const GOptionEntry *each = command->options; each != NULL && each->long_name; each++)
    if (each->arg_description != NULL && g_str_has_prefix (name, "--")
        && g_str_equal (name + strlen ("--"), each->long_name))
      return each;
  return NULL;
}

static void
complete_command (Completion *self, const TdadCliCommand *command, char **words)
{
  const GOptionEntry *waiting = NULL;
  guint position = 0;

  for (; words[1] != NULL; words++) {
    position += waiting == NULL && **words != '-';
    waiting
        = waiting == NULL && strchr (*words, '=') == NULL ? find_option (command, *words) : NULL;
  }

  const char *equals = strchr (self->typed, '=');
  const GOptionEntry *joined = equals != NULL ? find_option (command, self->typed) : NULL;
  if (waiting != NULL) {
    offer_option_values (self, waiting);
  } else if (joined != NULL) {
    g_autofree char *option = g_strndup (self->typed, equals + 1 - self->typed);

    self->option = option;
    self->typed = equals + 1;
    offer_option_values (self, joined);
    self->option = "";
  } else if (*self->typed == '-') {
    offer_options (self, command);
  } else {
    offer_argument (self, command, position);
  }
}

/* The shell has not expanded the word yet. */
static void
enter (Completion *self, const char *word)
{
  g_autofree char *from = self->folder;

  self->folder = g_str_has_prefix (word, "~/")
                     ? g_build_filename (g_get_home_dir (), word + 1, NULL)
                     : g_canonicalize_filename (word, from);
}

static void
complete (Completion *self, const TdadCliCommand *const *commands, char **words)
{
  for (; g_str_equal (words[0], "-C") && words[1] != NULL; words += 2) {
    if (words[2] == NULL) {
      offer_values (self, "DIR");
      return;
    }
    enter (self, words[1]);
  }
  if (words[1] == NULL && *self->typed == '-')
    offer_list (self, "-C|--help|--manual|--version");
  for (; *commands != NULL; commands++) {
    if (words[1] == NULL)
      offer (self, (*commands)->name, _ ((*commands)->summary));
    else if (g_str_equal (words[0], (*commands)->name))
      complete_command (self, *commands, words + 1);
  }
}

void
tdad_cli_complete (const TdadCliCommand *const *commands, char **words)
{
  g_autoptr (GString) matches = g_string_new (NULL);
  Completion self
      = { .option = "", .folder = g_get_current_dir (), .kind = "words", .matches = matches };

  if (words[0] != NULL) {
    self.typed = words[g_strv_length (words) - 1];
    complete (&self, commands, words);
  }
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n%s", self.kind, matches->str);
  g_free (self.folder);
}
