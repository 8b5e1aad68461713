#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-documents.h"
#include <gtk/gtk.h>

/* The models that a view of the window is made with. A view takes a reference to each that it
 * keeps. */
typedef struct {
  TdadNavigator *navigator;
  TdadEditor *editor;
  TdadControl *control;
  TdadDocuments *documents;
} TdadViewContext;

/* What the rest of the window can ask of a view. All members are optional. A view gets the focus
 * through gtk_widget_grab_focus() each time that it is shown. */
#define TDAD_TYPE_VIEW (tdad_view_get_type ())
G_DECLARE_INTERFACE (TdadView, tdad_view, TDAD, VIEW, GtkWidget)

struct _TdadViewInterface {
  GTypeInterface parent_iface;

  /* Shows what @target names, such as a feature's key or a query. */
  void (*go_to) (TdadView *self, const char *target);

  /* Starts a search of what it shows. */
  void (*find) (TdadView *self);

  /* Whether a bar of its own takes the step bar's place. After a change, activate `view.refit`. */
  gboolean (*has_own_bar) (TdadView *self);
};
