#include "ui/inspector/tdad-install-offer.h"
#include "runner/tdad-install.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadInstallOffer {
  AdwBin parent_instance;
  GtkLabel *commands;
  GtkWidget *spinner;
  GtkWidget *stop_button;
  GtkWidget *start_button;
  TdadProject *project;
  GCancellable *cancel; /* NULL unless it installs */
};

G_DEFINE_FINAL_TYPE (TdadInstallOffer, tdad_install_offer, ADW_TYPE_BIN)

static guint installed_signal;

static void
show_activity (TdadInstallOffer *self)
{
  gtk_widget_set_visible (self->spinner, self->cancel != NULL);
  gtk_widget_set_visible (self->stop_button, self->cancel != NULL);
  gtk_widget_set_visible (self->start_button, self->cancel == NULL);
}

static gpointer
install (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GCancellable) cancel = (GCancellable *)call->constant;

  tdad_install_missing (call->project, &(TdadRunOptions){ .cancel = cancel }, error);
  return NULL;
}

static void
on_finished (gpointer owner, TdadBackgroundCall *call)
{
  TdadInstallOffer *self = owner;
  g_autoptr (GCancellable) cancel = g_steal_pointer (&self->cancel);

  show_activity (self);
  if (!call->error) {
    gtk_widget_hide (owner);
    g_signal_emit (self, installed_signal, 0);
  } else if (!g_cancellable_is_cancelled (cancel)) {
    tdad_feedback_error (owner, _("Installing Failed"), call->error->message);
  }
}

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadInstallOffer *self = TDAD_INSTALL_OFFER (widget);

  if (self->cancel)
    return;
  self->cancel = g_cancellable_new ();
  show_activity (self);
  tdad_background_call_start (self,
                              &(TdadBackgroundCall){ .work = install,
                                                     .done = on_finished,
                                                     .project = self->project,
                                                     .constant = g_object_ref (self->cancel) });
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_cancellable_cancel (TDAD_INSTALL_OFFER (widget)->cancel);
}

void
tdad_install_offer_show (TdadInstallOffer *self, TdadProject *project, const char *commands)
{
  if (self->cancel)
    return;
  g_clear_pointer (&self->project, tdad_project_unref);
  self->project = tdad_project_ref (project);
  tdad_look_set_text (self->commands, commands ? commands : "");
  gtk_widget_set_visible (GTK_WIDGET (self), commands != NULL);
}

static void
tdad_install_offer_dispose (GObject *object)
{
  TdadInstallOffer *self = TDAD_INSTALL_OFFER (object);

  g_cancellable_cancel (self->cancel);
  g_clear_object (&self->cancel);
  g_clear_pointer (&self->project, tdad_project_unref);
  G_OBJECT_CLASS (tdad_install_offer_parent_class)->dispose (object);
}

static void
tdad_install_offer_class_init (TdadInstallOfferClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_install_offer_dispose;
  installed_signal = g_signal_new ("installed", TDAD_TYPE_INSTALL_OFFER, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "install.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "install.stop", NULL, stop);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("install-offer"));
  gtk_widget_class_bind_template_child (widget_class, TdadInstallOffer, commands);
  gtk_widget_class_bind_template_child (widget_class, TdadInstallOffer, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadInstallOffer, stop_button);
  gtk_widget_class_bind_template_child (widget_class, TdadInstallOffer, start_button);
}

static void
tdad_install_offer_init (TdadInstallOffer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_keep_left_to_right (self->commands);
}
