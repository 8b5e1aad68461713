core_sources += files('tdad-graph.c', 'tdad-lookup.c', 'tdad-order.c')
