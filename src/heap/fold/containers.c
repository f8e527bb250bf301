#include "heap/fold/containers.h"

const Container LIST_CONTAINER = {"list", "lists"};
static const Container MAP = {"Map", "Maps"};
static const Container SET = {"Set", "Sets"};
static const Container INT_MAP = {"IntMap", "IntMaps"};
static const Container INT_SET = {"IntSet", "IntSets"};
static const Container SEQ = {"Seq", "Seqs"};
static const Container HASH_MAP = {"HashMap", "HashMaps"};
static const Container CHAN = {"Chan", "Chans"};
static const Container T_CHAN = {"TChan", "TChans"};

enum { ANY = 0xff };

/* A Node2 or Node3 of a Seq takes the place of one element, and so adds one less than it has. */
static const ContainerPart PARTS[] = {
    {&LIST_CONTAINER, "GHC.Types", ":", 1 << 1, 1, 0, HOLDER_ROOT},
    {&MAP, "Data.Map.Internal", "Bin", 3 << 2, 1, 1, HOLDER_ROOT},
    {&SET, "Data.Set.Internal", "Bin", 3 << 1, 1, 0, HOLDER_ROOT},
    {&INT_MAP, "Data.IntMap.Internal", "Bin", ANY, 0, ANY, HOLDER_ROOT},
    {&INT_MAP, "Data.IntMap.Internal", "Tip", 0, 1, 0, HOLDER_ROOT},
    {&INT_SET, "Data.IntSet.Internal", "Bin", ANY, 0, ANY, HOLDER_ROOT},
    {&INT_SET, "Data.IntSet.Internal", "Tip", 0, 0, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Single", ANY, 1, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Deep", ANY, 0, ANY, HOLDER_THUNK},
    {&SEQ, "Data.Sequence.Internal", "One", ANY, 1, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Two", ANY, 2, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Three", ANY, 3, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Four", ANY, 4, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Node2", ANY, 1, ANY, HOLDER_ROOT},
    {&SEQ, "Data.Sequence.Internal", "Node3", ANY, 2, ANY, HOLDER_ROOT},
    {&HASH_MAP, "Data.HashMap.Internal", "BitmapIndexed", ANY, 0, ANY, HOLDER_ARRAY},
    {&HASH_MAP, "Data.HashMap.Internal", "Full", ANY, 0, ANY, HOLDER_ARRAY},
    {&HASH_MAP, "Data.HashMap.Internal", "Collision", ANY, 0, ANY, HOLDER_ARRAY},
    {&HASH_MAP, "Data.HashMap.Internal", "Leaf", 0, 1, 1, HOLDER_ROOT},
    {&HASH_MAP, "Data.HashMap.Internal", "L", 0, 1, 1, HOLDER_ROOT},
    {&CHAN, "Control.Concurrent.Chan", "Chan", ANY, 0, ANY, HOLDER_VARIABLE},
    {&CHAN, "Control.Concurrent.Chan", "ChItem", 1 << 1, 1, 0, HOLDER_VARIABLE},
    {&T_CHAN, "Control.Concurrent.STM.TChan", "TChan", ANY, 0, ANY, HOLDER_VARIABLE},
    {&T_CHAN, "Control.Concurrent.STM.TChan", "TCons", 1 << 1, 1, 0, HOLDER_VARIABLE},
};

const ContainerPart *container_part(const char *module, const char *constructor)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        if (g_str_equal(constructor, PARTS[i].constructor) &&
            g_str_equal(module, PARTS[i].module)) {
            return &PARTS[i];
        }
    }
    return NULL;
}
