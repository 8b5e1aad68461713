#include "ui/preferences/tdad-doctor-view.h"
#include "runner/tdad-install.h"
#include "setup/tdad-doctor.h"
#include "setup/tdad-trust.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/inspector/tdad-install-offer.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadDoctorView {
  AdwBin parent_instance;
  GtkListBox *list;
  GtkWidget *spinner;
  TdadInstallOffer *offer;
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadDoctorView, tdad_doctor_view, ADW_TYPE_BIN)

static void
set_busy (TdadDoctorView *self, gboolean is_busy)
{
  gtk_widget_set_visible (self->spinner, is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "doctor.check", !is_busy);
}

static gpointer
examine (const TdadBackgroundCall *call, GError **error)
{
  return tdad_doctor_examine (call->project->root);
}

static void
on_examined (gpointer owner, TdadBackgroundCall *call)
{
  TdadDoctorView *self = owner;
  GPtrArray *findings = call->result;

  set_busy (self, FALSE);
  tdad_rows_clear (self->list);
  for (guint i = 0; i < findings->len; i++) {
    const TdadFinding *finding = findings->pdata[i];
    g_autofree char *title
        = g_strdup_printf (finding->health == TDAD_HEALTH_FINE     ? "%s"
                           : finding->health == TDAD_HEALTH_ADVICE ? _("%s: could be better")
                                                                   : _("%s: needs fixing"),
                           finding->subject);

    GtkWidget *badge
        = tdad_row_add_badge (tdad_rows_add (self->list, title, finding->message),
                              finding->health == TDAD_HEALTH_FINE     ? TDAD_CONDITION_GREEN
                              : finding->health == TDAD_HEALTH_ADVICE ? TDAD_CONDITION_ERROR
                                                                      : TDAD_CONDITION_RED);

    if (finding->health == TDAD_HEALTH_ADVICE)
      tdad_look_set_tone (badge, TDAD_TONE_AMBER);
  }
}

static gpointer
find_offer (const TdadBackgroundCall *call, GError **error)
{
  return tdad_install_find_offer (call->project);
}

static void
on_offer_found (gpointer owner, TdadBackgroundCall *call)
{
  tdad_install_offer_show (TDAD_DOCTOR_VIEW (owner)->offer, call->project, call->result);
}

static void
check_trusted (GtkWidget *widget, TdadProject *project, gpointer data)
{
  set_busy (TDAD_DOCTOR_VIEW (widget), TRUE);
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ .work = examine,
                                     .done = on_examined,
                                     .free_result = (GDestroyNotify)g_ptr_array_unref,
                                     .project = project });
  tdad_background_call_start (widget, &(TdadBackgroundCall){ .work = find_offer,
                                                             .done = on_offer_found,
                                                             .free_result = g_free,
                                                             .project = project });
}

static void
check (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_trust_dialog_ask (widget, TDAD_DOCTOR_VIEW (widget)->navigator, check_trusted, NULL, g_free);
}

static void
on_installed (GtkWidget *widget)
{
  check (widget, NULL, NULL);
}

static gpointer
read_trust (const TdadBackgroundCall *call, GError **error)
{
  return GINT_TO_POINTER (tdad_trust_check (call->project));
}

static void
on_trust_read (gpointer widget, TdadBackgroundCall *call)
{
  if (gtk_widget_get_mapped (widget) && !gtk_widget_get_visible (TDAD_DOCTOR_VIEW (widget)->spinner)
      && GPOINTER_TO_INT (call->result) == TDAD_TRUST_GRANTED)
    check_trusted (widget, call->project, NULL);
}

/* The doctor runs the project's test runner. It therefore starts by itself only if the user has
 * already trusted the project's commands. */
static void
on_mapped (TdadDoctorView *self)
{
  tdad_background_call_start (
      self,
      &(TdadBackgroundCall){ .work = read_trust,
                             .done = on_trust_read,
                             .project = tdad_navigator_get_status (self->navigator)->project });
}

void
tdad_doctor_view_bind (TdadDoctorView *self, TdadNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  tdad_rows_add (self->list, _("Not Examined Yet"),
                 _("Doctor examines the project’s files, the test runner, the browser and the "
                   "agent’s login"));
}

static void
tdad_doctor_view_dispose (GObject *object)
{
  TdadDoctorView *self = TDAD_DOCTOR_VIEW (object);

  g_clear_object (&self->navigator);
  G_OBJECT_CLASS (tdad_doctor_view_parent_class)->dispose (object);
}

static void
tdad_doctor_view_class_init (TdadDoctorViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_doctor_view_dispose;
  g_type_ensure (TDAD_TYPE_INSTALL_OFFER);
  gtk_widget_class_install_action (widget_class, "doctor.check", NULL, check);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("doctor-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadDoctorView, list);
  gtk_widget_class_bind_template_child (widget_class, TdadDoctorView, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadDoctorView, offer);
  gtk_widget_class_bind_template_callback (widget_class, on_installed);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped);
}

static void
tdad_doctor_view_init (TdadDoctorView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
