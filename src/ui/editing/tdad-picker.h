#pragma once
#include "status/tdad-status.h"
#include <adwaita.h>

/* A dialog that finds one node of the whole project, or a command, by typing. */
#define TDAD_TYPE_PICKER (tdad_picker_get_type ())
G_DECLARE_FINAL_TYPE (TdadPicker, tdad_picker, TDAD, PICKER, AdwWindow)

/* Its texts must last as long as the dialog. */
typedef struct {
  const char *title;
  const char *keys; /* may be NULL */
  gconstpointer id;
} TdadPickerCommand;

typedef struct {
  const char *title;
  const char *placeholder;
  gboolean (*is_offered) (const TdadNode *node, gpointer data);
  void (*picked) (const TdadNode *node, gpointer data);
  GArray *commands; /* TdadPickerCommands, listed before the nodes; may be NULL */
  void (*run) (gconstpointer id, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} TdadPickerJob;

/* The nodes are those of @status, which lives as long as the dialog. */
void tdad_picker_present (GtkWidget *parent, TdadStatus *status, const TdadPickerJob *job);
