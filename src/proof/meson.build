core_sources += files('tdad-database.c', 'tdad-snapshot.c', 'tdad-state.c', 'tdad-store.c', 'tdad-verdict.c')
