#include "ui/preferences/tdad-guard-page.h"
#include "agent/tdad-agent-kinds.h"
#include "guard/tdad-guard-install.h"
#include "guard/tdad-guard-overview.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

/* The page polls, because the guard's files are in seven folders that may not exist yet. */
#define REFRESH_MS 500
#define MAX_ROWS 50

struct _TdadGuardPage {
  AdwPreferencesPage parent_instance;
  GtkListBox *agents;
  GtkListBox *states;
  GPtrArray *switches; /* GtkSwitch, by the index of tdad_dialect_get() */
  char *root;
  guint timer;
  guint n_calls;
  gboolean is_showing; /* the switches move without the user */
};

G_DEFINE_FINAL_TYPE (TdadGuardPage, tdad_guard_page, ADW_TYPE_PREFERENCES_PAGE)

static void
add_state (TdadGuardPage *self, const TdadConversation *conversation, TdadGuardState state,
           const char *title, const char *summary)
{
  static const TdadCondition looks[TDAD_N_GUARD_STATES] = {
    [TDAD_GUARD_BLOCKED] = TDAD_CONDITION_BLOCKED,
    [TDAD_GUARD_RED] = TDAD_CONDITION_RED,
    [TDAD_GUARD_IDLE] = TDAD_CONDITION_PENDING,
    [TDAD_GUARD_GREEN] = TDAD_CONDITION_GREEN,
  };
  g_autofree char *subtitle = g_strdup_printf ("%s · %s", tdad_guard_state_get_id (state), summary);
  AdwActionRow *row = tdad_rows_add (self->states, title, subtitle);
  GtkWidget *agent = gtk_label_new (conversation->dialect->label);

  gtk_widget_add_css_class (agent, "dim-label");
  gtk_widget_set_tooltip_text (agent, conversation->id);
  adw_action_row_add_suffix (row, agent);
  tdad_row_limit_lines (row, 0, 2);
  tdad_row_add_badge (row, looks[state]);
}

static void
show_states (TdadGuardPage *self, GPtrArray *conversations)
{
  if (conversations->len == 0)
    tdad_rows_add (
        self->states, _("No Conversations"),
        _("Switch the guard on for an agent, then start that agent in this project’s folder"));
  for (guint i = 0, rows = 0; i < conversations->len && rows < MAX_ROWS; i++) {
    const TdadConversation *conversation = conversations->pdata[i];

    if (conversation->tests->len == 0)
      add_state (self, conversation, TDAD_GUARD_IDLE, _("A New Conversation"),
                 _("no test has run yet"));
    for (guint j = 0; j < conversation->tests->len && rows < MAX_ROWS; j++, rows++) {
      const TdadTrackedTest *test = conversation->tests->pdata[j];
      add_state (self, conversation, test->state, test->path, test->summary);
    }
  }
}

static gpointer
load (const TdadBackgroundCall *call, GError **error)
{
  return tdad_guard_overview_load (call->root);
}

static gpointer
change (const TdadBackgroundCall *call, GError **error)
{
  if (call->option)
    tdad_guard_install (call->root, call->constant, NULL, NULL, error);
  else
    tdad_guard_uninstall (call->root, call->constant, NULL, error);
  return tdad_guard_overview_load (call->root);
}

static void
on_done (gpointer owner, TdadBackgroundCall *call)
{
  TdadGuardPage *self = owner;
  const TdadGuardOverview *overview = call->result;
  g_autofree char *content = tdad_guard_overview_format (overview);

  /* Only the newest answer is shown. An older one could undo a switch that the user has just moved.
   */
  if (--self->n_calls == 0 && gtk_widget_get_mapped (GTK_WIDGET (self))) {
    self->is_showing = TRUE;
    for (guint i = 0; i < tdad_dialect_count (); i++)
      gtk_switch_set_active (self->switches->pdata[i], overview->is_installed[i]);
    self->is_showing = FALSE;
    gtk_widget_set_sensitive (GTK_WIDGET (self->agents), TRUE);
    if (tdad_rows_renew (self->states, content))
      show_states (self, overview->conversations);
  }
  if (call->error)
    tdad_feedback_error (GTK_WIDGET (self), _("The Guard Was Not Changed"), call->error->message);
}

static void
start (TdadGuardPage *self, TdadBackgroundCall call)
{
  call.done = on_done;
  call.free_result = (GDestroyNotify)tdad_guard_overview_free;
  call.is_in_turn = TRUE;
  call.root = self->root;
  self->n_calls++;
  tdad_background_call_start (self, &call);
}

static gboolean
refresh (gpointer data)
{
  TdadGuardPage *self = data;

  if (self->n_calls == 0)
    start (self, (TdadBackgroundCall){ .work = load });
  return G_SOURCE_CONTINUE;
}

static void
on_switched (TdadGuardPage *self, GParamSpec *property, GtkSwitch *moved)
{
  for (guint i = 0; i < tdad_dialect_count () && !self->is_showing; i++)
    if (self->switches->pdata[i] == moved)
      start (self, (TdadBackgroundCall){ .work = change,
                                         .constant = tdad_dialect_get (i),
                                         .option = gtk_switch_get_active (moved) });
}

static void
on_mapped (TdadGuardPage *self)
{
  refresh (self);
  self->timer = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
on_unmapped (TdadGuardPage *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
add_agent (TdadGuardPage *self, const TdadDialect *dialect)
{
  AdwActionRow *row
      = tdad_rows_add (self->agents, dialect->label, dialect->caveat ? _ (dialect->caveat) : NULL);
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                    dialect->settings_file, NULL);

  g_ptr_array_add (self->switches, toggle);
  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  g_signal_connect_object (toggle, "notify::active", G_CALLBACK (on_switched), self,
                           G_CONNECT_SWAPPED);
}

void
tdad_guard_page_bind (TdadGuardPage *self, const char *root)
{
  self->root = g_strdup (root);
  self->switches = g_ptr_array_new ();
  for (guint i = 0; i < tdad_dialect_count (); i++)
    add_agent (self, tdad_dialect_get (i));
}

static void
tdad_guard_page_finalize (GObject *object)
{
  g_free (TDAD_GUARD_PAGE (object)->root);
  g_clear_pointer (&TDAD_GUARD_PAGE (object)->switches, g_ptr_array_unref);
  G_OBJECT_CLASS (tdad_guard_page_parent_class)->finalize (object);
}

static void
tdad_guard_page_class_init (TdadGuardPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_guard_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("guard-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadGuardPage, agents);
  gtk_widget_class_bind_template_child (widget_class, TdadGuardPage, states);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped);
  gtk_widget_class_bind_template_callback (widget_class, on_unmapped);
}

static void
tdad_guard_page_init (TdadGuardPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
