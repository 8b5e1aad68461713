#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* Tells a user who is looking elsewhere that a feature needs them, or that Auto-Pilot has ended. */
#define TDAD_TYPE_NOTIFIER (tdad_notifier_get_type ())
G_DECLARE_FINAL_TYPE (TdadNotifier, tdad_notifier, TDAD, NOTIFIER, GObject)

/* @widget is inside a workbench, and must outlive it. */
TdadNotifier *tdad_notifier_new (GtkWidget *widget, TdadNavigator *navigator, TdadControl *control);
