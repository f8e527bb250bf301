#include "analysis/advice/views.h"

const ViewFacts *view_facts(View view)
{
    static const ViewFacts FACTS[] = {
        [VIEW_TYPES] = {"hT", "what grows", BREAKDOWN_CLOSURE_TYPE, NULL},
        [VIEW_SITES] = {"hi", "where it is allocated", BREAKDOWN_INFO_TABLE, NULL},
        [VIEW_MAKERS] = {"hc", "who makes it", BREAKDOWN_COST_CENTRE, NULL},
        [VIEW_BUFFERS] = {"hc-buffers", "who makes the buffers", BREAKDOWN_COST_CENTRE,
                          "-hd" BUFFER_HANDLES},
        [VIEW_RETAINERS] = {"hr", "who holds it", BREAKDOWN_RETAINER, NULL},
        [VIEW_CONTAINERS] = {"hc-containers", "who fills the container", BREAKDOWN_COST_CENTRE,
                             "-hd" CONTAINER_NODES},
        [VIEW_OTHER] = {"other", "what grows", BREAKDOWN_UNKNOWN, NULL}};
    return &FACTS[view];
}

/* A retainer profile is VIEW_RETAINERS under any filter. Other views need their exact filter. */
View view_of(const Origin *origin)
{
    for (View view = 0; view < VIEW_OTHER; view++) {
        const ViewFacts *facts = view_facts(view);
        if (facts->breakdown == origin->breakdown &&
            (view == VIEW_RETAINERS || g_strcmp0(facts->filter, origin->rts_filter) == 0)) {
            return view == VIEW_SITES && !origin->names_info_tables ? VIEW_OTHER : view;
        }
    }
    return VIEW_OTHER;
}
