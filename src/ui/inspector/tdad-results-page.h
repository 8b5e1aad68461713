#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* A feature's last run: each scenario with its tests, and what went wrong. */
#define TDAD_TYPE_RESULTS_PAGE (tdad_results_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadResultsPage, tdad_results_page, TDAD, RESULTS_PAGE, AdwBin)

GtkWidget *tdad_results_page_new (TdadSubject *subject);
