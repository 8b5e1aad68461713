#pragma once
#include "ui/model/tdad-subject.h"
#include <gtk/gtk.h>

/* The subject's story. The inspector has no room for another tab, so a button leads here. */
GtkWidget *tdad_story_page_new (TdadSubject *subject);
