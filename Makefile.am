AM_CPPFLAGS = -I$(srcdir)/src -DFONT_DIRECTORY='"$(fontsdir)"'
# Clang would fuse multiplications and additions on Arm, and so round unlike other builds.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNINGS) $(DEPS_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = hp2chart
hp2chart_LDADD = libhp2chart.a $(DEPS_LIBS)
hp2chart_SOURCES = src/cli/main.c

noinst_PROGRAMS = write-manual
write_manual_LDADD = $(hp2chart_LDADD)
write_manual_SOURCES = src/manual/completions.c src/manual/main.c src/manual/manual.h \
	src/manual/pages.c

# Everything but main, for the programs and the tests to share.
noinst_LIBRARIES = libhp2chart.a
libhp2chart_a_SOURCES = \
	src/analysis/advice/next_run.c src/analysis/advice/next_run.h src/analysis/advice/remarks.c \
	src/analysis/advice/remarks.h src/analysis/advice/stalls.c src/analysis/advice/stalls.h \
	src/analysis/advice/views.c src/analysis/advice/views.h \
	src/analysis/bands/abridge.c src/analysis/bands/abridge.h src/analysis/bands/censuses.c \
	src/analysis/bands/censuses.h src/analysis/bands/columns.c src/analysis/bands/columns.h \
	src/analysis/bands/groups.c src/analysis/bands/groups.h src/analysis/bands/live.c \
	src/analysis/bands/live.h src/analysis/bands/measures.c src/analysis/bands/measures.h \
	src/analysis/bands/ownership.c src/analysis/bands/ownership.h src/analysis/bands/rank.c \
	src/analysis/bands/rank.h src/analysis/bands/selection.h src/analysis/bands/stacking.c \
	src/analysis/bands/stacking.h \
	src/analysis/compare/compare.c src/analysis/compare/compare.h src/analysis/compare/conditions.c \
	src/analysis/compare/conditions.h src/analysis/compare/noise.c src/analysis/compare/noise.h \
	src/analysis/compare/reference.c src/analysis/compare/reference.h src/analysis/compare/summarise.c \
	src/analysis/compare/summarise.h src/analysis/compare/summary.c src/analysis/compare/summary.h \
	src/analysis/diagnosis/blame.c src/analysis/diagnosis/blame.h src/analysis/diagnosis/causes.c \
	src/analysis/diagnosis/causes.h src/analysis/diagnosis/course.c src/analysis/diagnosis/course.h \
	src/analysis/diagnosis/culprits.c src/analysis/diagnosis/culprits.h \
	src/analysis/diagnosis/diagnosis.c src/analysis/diagnosis/diagnosis.h \
	src/analysis/diagnosis/explanation.c src/analysis/diagnosis/explanation.h \
	src/analysis/diagnosis/finding.h src/analysis/diagnosis/in_heap.c src/analysis/diagnosis/in_heap.h \
	src/analysis/diagnosis/observation.c src/analysis/diagnosis/observation.h \
	src/analysis/diagnosis/piles.c src/analysis/diagnosis/piles.h src/analysis/diagnosis/rises.c \
	src/analysis/diagnosis/rises.h src/analysis/diagnosis/sightings.c \
	src/analysis/diagnosis/sightings.h src/analysis/diagnosis/source_text.c \
	src/analysis/diagnosis/source_text.h src/analysis/diagnosis/structure_text.c \
	src/analysis/diagnosis/structure_text.h src/analysis/diagnosis/tally.c \
	src/analysis/diagnosis/tally.h \
	src/analysis/gates/gates.c src/analysis/gates/gates.h src/analysis/gates/increase_gate.c \
	src/analysis/gates/increase_gate.h src/analysis/gates/outcome.c src/analysis/gates/outcome.h \
	src/analysis/gates/overview.c src/analysis/gates/overview.h src/analysis/gates/verdict.c \
	src/analysis/gates/verdict.h \
	src/analysis/history/history.c src/analysis/history/history.h \
	src/analysis/history/history_baseline.c src/analysis/history/history_baseline.h \
	src/analysis/history/steps.c src/analysis/history/steps.h \
	src/analysis/leak/envelope.c src/analysis/leak/envelope.h src/analysis/leak/growth.c \
	src/analysis/leak/growth.h src/analysis/leak/line.c src/analysis/leak/line.h \
	src/analysis/query/answer.c src/analysis/query/answer.h src/analysis/query/patterns.c \
	src/analysis/query/patterns.h src/analysis/query/query.c src/analysis/query/query.h \
	src/analysis/query/series.c src/analysis/query/series.h src/analysis/query/timeline.c \
	src/analysis/query/timeline.h \
	src/analysis/stored/replay.c src/analysis/stored/replay.h src/analysis/stored/stored_names.c \
	src/analysis/stored/stored_names.h \
	src/analysis/words/advice.c src/analysis/words/advice.h src/analysis/words/caption.c \
	src/analysis/words/caption.h src/analysis/words/growth_text.c src/analysis/words/growth_text.h \
	src/analysis/words/peak_text.c src/analysis/words/peak_text.h src/analysis/words/remark_text.c \
	src/analysis/words/remark_text.h \
	src/base/csv_writer.c src/base/csv_writer.h src/base/error.c src/base/error.h src/base/files.c \
	src/base/files.h src/base/guard.c src/base/guard.h src/base/json_members.c src/base/json_members.h \
	src/base/json_writer.c src/base/json_writer.h src/base/limits.h src/base/lines.c src/base/lines.h \
	src/base/notation.c src/base/notation.h src/base/note.c src/base/note.h src/base/paragraphs.c \
	src/base/paragraphs.h src/base/parallel.c src/base/parallel.h src/base/process_view.h \
	src/base/slab.c src/base/slab.h src/base/table.c src/base/table.h src/base/text.c src/base/text.h \
	src/base/units.c src/base/units.h src/base/warning.c src/base/warning.h \
	src/chart/legend/direct_labels.c src/chart/legend/direct_labels.h src/chart/legend/figure_legend.c \
	src/chart/legend/figure_legend.h src/chart/legend/legend.c src/chart/legend/legend.h \
	src/chart/legend/legend_flow.c src/chart/legend/legend_flow.h src/chart/legend/legend_layout.c \
	src/chart/legend/legend_layout.h src/chart/legend/legend_rows.c src/chart/legend/legend_rows.h \
	src/chart/model/canvas.c src/chart/model/canvas.h src/chart/model/colours_file.c \
	src/chart/model/colours_file.h src/chart/model/palette.c src/chart/model/palette.h \
	src/chart/model/panels.c src/chart/model/panels.h src/chart/model/shared_bands.c \
	src/chart/model/shared_bands.h src/chart/model/sketch.c src/chart/model/sketch.h \
	src/chart/model/totals.c src/chart/model/totals.h \
	src/chart/pages/band_table.c src/chart/pages/band_table.h src/chart/pages/figure.c \
	src/chart/pages/figure.h src/chart/pages/glossary.c src/chart/pages/glossary.h \
	src/chart/pages/overview_sketch.c src/chart/pages/overview_sketch.h src/chart/pages/report.c \
	src/chart/pages/report.h src/chart/pages/report_pages.c src/chart/pages/report_pages.h \
	src/chart/pages/small_multiples.c src/chart/pages/small_multiples.h \
	src/chart/plot/axis.c src/chart/plot/axis.h src/chart/plot/frame.h src/chart/plot/markers.c \
	src/chart/plot/markers.h src/chart/plot/plot.c src/chart/plot/plot.h src/chart/plot/shapes.c \
	src/chart/plot/shapes.h \
	src/chart/scene/colour.c src/chart/scene/colour.h src/chart/scene/look.c src/chart/scene/look.h \
	src/chart/scene/scene.c src/chart/scene/scene.h src/chart/scene/text_fit.c \
	src/chart/scene/text_fit.h \
	src/cli/combinations.c src/cli/combinations.h src/cli/console.c src/cli/console.h \
	src/cli/figure_options.c src/cli/figure_options.h src/cli/help.c src/cli/help.h \
	src/cli/hp2ps_flags.c src/cli/hp2ps_flags.h src/cli/idle_options.c src/cli/idle_options.h \
	src/cli/launch_options.c src/cli/launch_options.h src/cli/option.c src/cli/option.h \
	src/cli/option_table.c src/cli/options.c src/cli/options.h src/cli/settings.c src/cli/settings.h \
	src/cli/signals.c src/cli/signals.h src/cli/targets.c src/cli/targets.h src/cli/values.c \
	src/cli/values.h \
	src/formats/read.c src/formats/read.h src/formats/recognition.h \
	src/formats/eventlog/cursor.h src/formats/eventlog/eventlog.c src/formats/eventlog/eventlog.h \
	src/formats/eventlog/events.c src/formats/eventlog/events.h src/formats/eventlog/framing.c \
	src/formats/eventlog/framing.h src/formats/eventlog/gc_events.c src/formats/eventlog/gc_events.h \
	src/formats/eventlog/part.c src/formats/eventlog/part.h src/formats/eventlog/reader.c \
	src/formats/eventlog/reader.h src/formats/eventlog/recovery.c src/formats/eventlog/recovery.h \
	src/formats/eventlog/run_events.c src/formats/eventlog/run_events.h \
	src/formats/hp/aux_file.c src/formats/hp/aux_file.h src/formats/hp/hp.c src/formats/hp/hp.h \
	src/formats/hp/hp_line.c src/formats/hp/hp_line.h src/formats/hp/hp_part.c \
	src/formats/hp/hp_part.h \
	src/formats/parts/batch.c src/formats/parts/batch.h src/formats/parts/parts.c \
	src/formats/parts/parts.h \
	src/formats/resident/resident.c src/formats/resident/resident.h \
	src/heap/census.c src/heap/census.h src/heap/snapshot.c src/heap/snapshot.h \
	src/heap/copy/blocks.c src/heap/copy/blocks.h src/heap/copy/segments.c src/heap/copy/segments.h \
	src/heap/fold/containers.c src/heap/fold/containers.h src/heap/fold/crowds.c \
	src/heap/fold/crowds.h src/heap/fold/rows.c src/heap/fold/rows.h src/heap/fold/runtime_sorts.c \
	src/heap/fold/runtime_sorts.h src/heap/fold/sorts.c src/heap/fold/sorts.h src/heap/fold/titles.c \
	src/heap/fold/titles.h \
	src/heap/graph/dominators.c src/heap/graph/dominators.h src/heap/graph/frames.c \
	src/heap/graph/frames.h src/heap/graph/graph.c src/heap/graph/graph.h src/heap/graph/objects.c \
	src/heap/graph/objects.h src/heap/graph/threads.c src/heap/graph/threads.h src/heap/graph/walk.c \
	src/heap/graph/walk.h src/heap/graph/walker.c src/heap/graph/walker.h \
	src/heap/image/copying.c src/heap/image/copying.h src/heap/image/image.c src/heap/image/image.h \
	src/heap/image/moment.c src/heap/image/moment.h src/heap/image/running.c src/heap/image/running.h \
	src/heap/image/stable_table.c src/heap/image/stable_table.h \
	src/heap/layout/info_table.c src/heap/layout/info_table.h src/heap/layout/shapes.c \
	src/heap/layout/shapes.h src/heap/layout/thread.c src/heap/layout/thread.h \
	src/heap/names/code_name.c src/heap/names/code_name.h src/heap/names/info_map.c \
	src/heap/names/info_map.h src/heap/names/names.c src/heap/names/names.h \
	src/heap/names/object_file.c src/heap/names/object_file.h src/heap/names/program_file.c \
	src/heap/names/program_file.h \
	src/input/follower.c src/input/follower.h src/input/source.c src/input/source.h src/input/stream.c \
	src/input/stream.h \
	src/kinds/fields.c src/kinds/fields.h src/kinds/icicle.c src/kinds/icicle.h src/kinds/kind.c \
	src/kinds/kind.h src/kinds/list.c src/kinds/stored.c src/kinds/stored.h src/kinds/tables.c \
	src/kinds/tables.h \
	src/kinds/diagnosis/diagnosis.c src/kinds/diagnosis/diagnosis.h src/kinds/diagnosis/inquiry.c \
	src/kinds/diagnosis/inquiry.h src/kinds/diagnosis/numbers.c src/kinds/diagnosis/numbers.h \
	src/kinds/diagnosis/telling.c src/kinds/diagnosis/telling.h \
	src/kinds/gc/gc.c \
	src/kinds/heap/heap.c \
	src/kinds/history/history.c src/kinds/history/trends.c src/kinds/history/trends.h \
	src/kinds/holders/growth.c src/kinds/holders/growth.h src/kinds/holders/holders.c \
	src/kinds/holders/numbers.c src/kinds/holders/numbers.h src/kinds/holders/outline.c \
	src/kinds/holders/outline.h \
	src/kinds/memory/memory.c src/kinds/memory/peak.c src/kinds/memory/peak.h \
	src/kinds/sparks/sparks.c \
	src/kinds/stacks/stacks.c src/kinds/stacks/tree.c src/kinds/stacks/tree.h \
	src/kinds/threads/live_threads.c src/kinds/threads/live_threads.h src/kinds/threads/threads.c \
	src/kinds/ticky/ticky.c \
	src/output/cairo.c src/output/cairo.h src/output/flatten.c src/output/flatten.h src/output/fonts.c \
	src/output/fonts.h src/output/format.c src/output/format.h src/output/geometry.c \
	src/output/geometry.h src/output/json.c src/output/json.h src/output/markup.c src/output/markup.h \
	src/output/overview.c src/output/overview.h src/output/paint.c src/output/paint.h src/output/png.c \
	src/output/png.h src/output/prose.c src/output/prose.h src/output/svg.c src/output/svg.h \
	src/output/svg_path.c src/output/svg_path.h src/output/writer.h \
	src/output/page/assets.h src/output/page/columns.c src/output/page/columns.h \
	src/output/page/content.c src/output/page/content.h src/output/page/html.c src/output/page/html.h \
	src/output/page/leak_module.h src/output/page/page_bands.c src/output/page/page_bands.h \
	src/output/page/page_events.c src/output/page/page_events.h src/output/page/page_plots.c \
	src/output/page/page_plots.h src/output/page/page_rows.c src/output/page/page_rows.h \
	src/output/page/page_run.c src/output/page/page_run.h src/output/page/page_source.h \
	src/output/page/run_writer.h \
	src/process/address_space.c src/process/address_space.h src/process/brood.c src/process/brood.h \
	src/process/capture.c src/process/capture.h src/process/child.c src/process/child.h \
	src/process/diversion.c src/process/diversion.h src/process/executable.c src/process/executable.h \
	src/process/family.c src/process/family.h src/process/freeze.c src/process/freeze.h \
	src/process/inspect.c src/process/inspect.h src/process/kept_input.c src/process/kept_input.h \
	src/process/load.c src/process/load.h src/process/program.c src/process/program.h \
	src/process/sampler.c src/process/sampler.h src/process/system.c src/process/system.h \
	src/process/tracee.c src/process/tracee.h \
	src/profile/band.c src/profile/band.h src/profile/builder.c src/profile/builder.h \
	src/profile/clock.c src/profile/clock.h src/profile/collections.c src/profile/collections.h \
	src/profile/command.c src/profile/command.h src/profile/forget.c src/profile/forget.h \
	src/profile/holders.c src/profile/holders.h src/profile/profile.c src/profile/profile.h \
	src/profile/rts.c src/profile/rts.h src/profile/sparks.c src/profile/sparks.h \
	src/profile/threads.c src/profile/threads.h src/profile/ticky.c src/profile/ticky.h \
	src/profile/names/definitions.c src/profile/names/definitions.h src/profile/names/ghc_names.c \
	src/profile/names/ghc_names.h src/profile/names/label_names.c src/profile/names/label_names.h \
	src/profile/names/naming.c src/profile/names/naming.h src/profile/names/own_code.c \
	src/profile/names/own_code.h \
	src/profile/store/band_run.h src/profile/store/identities.c src/profile/store/identities.h \
	src/profile/store/lane.c src/profile/store/lane.h src/profile/store/samples.c \
	src/profile/store/samples.h src/profile/store/trace.c src/profile/store/trace.h \
	src/profile/store/varint.h \
	src/run/messages.c src/run/messages.h src/run/plan.c src/run/plan.h src/run/run.c src/run/run.h \
	src/run/workers.c src/run/workers.h \
	src/run/diagnosis/hunt.c src/run/diagnosis/hunt.h src/run/diagnosis/lines_advice.c \
	src/run/diagnosis/lines_advice.h src/run/diagnosis/pipeline.c src/run/diagnosis/pipeline.h \
	src/run/diagnosis/report.c src/run/diagnosis/report.h src/run/diagnosis/schedule.c \
	src/run/diagnosis/schedule.h src/run/diagnosis/sources.c src/run/diagnosis/sources.h \
	src/run/diagnosis/subject.c src/run/diagnosis/subject.h src/run/diagnosis/watch.c \
	src/run/diagnosis/watch.h \
	src/run/files/claims.c src/run/files/claims.h src/run/files/destinations.c \
	src/run/files/destinations.h src/run/files/hp2ps_aux.c src/run/files/hp2ps_aux.h \
	src/run/files/renderer.c src/run/files/renderer.h src/run/files/source_paths.c \
	src/run/files/source_paths.h \
	src/run/inputs/baseline.c src/run/inputs/baseline.h src/run/inputs/baselines.c \
	src/run/inputs/baselines.h src/run/inputs/input.c src/run/inputs/input.h src/run/inputs/names.c \
	src/run/inputs/names.h src/run/inputs/recognise.c src/run/inputs/recognise.h \
	src/run/inputs/resident_file.c src/run/inputs/resident_file.h src/run/inputs/result.c \
	src/run/inputs/result.h src/run/inputs/snapshots.c src/run/inputs/snapshots.h \
	src/run/inputs/table_names.c src/run/inputs/table_names.h \
	src/run/launch/kept_files.c src/run/launch/kept_files.h src/run/launch/launcher.c \
	src/run/launch/launcher.h src/run/launch/once.c src/run/launch/once.h src/run/launch/pace.c \
	src/run/launch/pace.h src/run/launch/program_run.c src/run/launch/program_run.h \
	src/run/launch/run_flags.c src/run/launch/run_flags.h src/run/launch/user_flags.c \
	src/run/launch/user_flags.h \
	src/run/passes/answers.c src/run/passes/answers.h src/run/passes/drawings.c \
	src/run/passes/drawings.h src/run/passes/following.c src/run/passes/following.h \
	src/run/passes/html_content.c src/run/passes/html_content.h src/run/passes/pictures.c \
	src/run/passes/pictures.h src/run/passes/pipeline.c src/run/passes/pipeline.h \
	src/run/passes/reading.c src/run/passes/reading.h src/run/passes/reporting.c \
	src/run/passes/reporting.h src/run/passes/shared_scales.c src/run/passes/shared_scales.h \
	src/run/passes/suite.c src/run/passes/suite.h

# The page's modules, each after those whose constants it needs.
page = $(srcdir)/src/output/page
PAGE_MODULES = $(page)/growth.js $(page)/notation.js $(page)/run.js $(page)/kinds/history.js \
	$(page)/data.js $(page)/rank.js $(page)/view.js $(page)/clocks.js $(page)/timeline.js \
	$(page)/question.js $(page)/stack.js $(page)/kinds/heap.js $(page)/kinds/memory.js \
	$(page)/kinds/gc.js $(page)/kinds/threads.js $(page)/kinds/ticky.js $(page)/kinds/sparks.js \
	$(page)/kinds/settled.js $(page)/comparison.js $(page)/colours.js $(page)/screen.js \
	$(page)/command.js $(page)/dom.js $(page)/focus.js $(page)/axes.js $(page)/marks.js \
	$(page)/plot.js $(page)/tip.js $(page)/pointing.js $(page)/table.js $(page)/listing.js \
	$(page)/legend.js $(page)/icicle.js $(page)/kinds/stacks.js $(page)/kinds/holders.js \
	$(page)/controls.js $(page)/tabs.js $(page)/live.js $(page)/explorer.js $(page)/main.js
PAGE_FONTS = $(srcdir)/fonts/Inter-Regular.woff2 $(srcdir)/fonts/Inter-SemiBold.woff2
nodist_libhp2chart_a_SOURCES = assets.c
CLEANFILES = assets.c leak-rule.wasm

# The page runs the program's own leak rule.
LEAK_RULE_CODE = $(page)/leak_module.c $(srcdir)/src/analysis/leak/envelope.c \
	$(srcdir)/src/analysis/leak/growth.c $(srcdir)/src/analysis/leak/line.c
LEAK_RULE_EXPORTS = seconds values begin judge judge_remainder rate trend_name
if COMPILE_LEAK_RULE
leak-rule.wasm: $(LEAK_RULE_CODE) $(LEAK_RULE_CODE:.c=.h)
	$(AM_V_GEN)$(WASM_CC) --target=wasm32-wasi -std=c11 $(WARNINGS) -O2 -nostdlib -I$(srcdir)/src \
		$(LEAK_RULE_CODE) -lc -Wl,--no-entry,--strip-all \
		`printf ' -Wl,--export=leak_%s' $(LEAK_RULE_EXPORTS)` -o $@
else
if CARRIED_LEAK_RULE
leak-rule.wasm: $(srcdir)/vendor/leak-rule.wasm
	$(AM_V_GEN)cat $(srcdir)/vendor/leak-rule.wasm >$@
else
# The program takes an empty rule to mean that it has no page.
leak-rule.wasm:
	$(AM_V_GEN): >$@
endif
endif

assets.c: leak-rule.wasm $(page)/embed $(PAGE_MODULES) $(page)/page.css $(PAGE_FONTS) $(D3_SCRIPT) $(D3_LICENCE)
	$(AM_V_GEN){ echo '#include "output/page/assets.h"' && \
		$(page)/embed PAGE_SCRIPT $(PAGE_MODULES) && $(page)/embed PAGE_STYLE $(page)/page.css && \
		$(page)/embed LEAK_RULE leak-rule.wasm && \
		$(page)/embed REGULAR_FONT $(srcdir)/fonts/Inter-Regular.woff2 && \
		$(page)/embed BOLD_FONT $(srcdir)/fonts/Inter-SemiBold.woff2 && \
		$(page)/embed D3_SCRIPT $(D3_SCRIPT) && $(page)/embed D3_LICENCE $(D3_LICENCE); \
	} >$@.tmp && mv $@.tmp $@
dist-hook: leak-rule.wasm
	test -s leak-rule.wasm
	$(MKDIR_P) $(distdir)/vendor/d3
	cp $(D3_SCRIPT) $(distdir)/vendor/d3/d3.min.js
	cp $(D3_LICENCE) $(distdir)/vendor/d3/LICENSE
	cp leak-rule.wasm $(distdir)/vendor

fontsdir = $(pkgdatadir)/fonts
dist_fonts_DATA = fonts/Inter-Regular.otf fonts/Inter-SemiBold.otf fonts/LICENSE

dist_man_MANS = docs/hp2chart.1

zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = src/completions/_hp2chart
fishdir = $(datadir)/fish/vendor_completions.d
dist_fish_DATA = src/completions/hp2chart.fish

# Bash looks for a file with the command's own name.
bashdir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(bashdir)"
	$(INSTALL_DATA) $(srcdir)/src/completions/hp2chart.bash "$(DESTDIR)$(bashdir)/hp2chart"
uninstall-local:
	rm -f "$(DESTDIR)$(bashdir)/hp2chart"

EXTRA_DIST = README.md CHANGELOG.md LICENSE bootstrap docs examples packaging src/completions/hp2chart.bash \
	tests/bench/run tests/cli tests/data tests/fuzz tests/lsan.supp tests/races/run \
	tests/programs/diagnosis \
	$(PAGE_MODULES) $(page)/page.css $(page)/embed $(page)/leak_module.c $(PAGE_FONTS) fonts/subset

# Tests

AM_CPPFLAGS += -I$(srcdir)/tests/support
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/fixtures.c tests/support/fixtures.h \
	tests/support/log_writer.c tests/support/log_writer.h
LDADD = tests/libsupport.a libhp2chart.a $(DEPS_LIBS) $(CMOCKA_LIBS)

check_PROGRAMS = tests/bench/difference tests/bench/generate tests/bench/measure \
	tests/bench/repeat tests/bench/stand-in
tests_bench_stand_in_SOURCES = tests/bench/stand_in.c
TESTS = tests/cli/reading.sh tests/cli/questions.sh tests/cli/outputs.sh tests/cli/ci.sh \
	tests/cli/charts.sh tests/cli/faults.sh tests/cli/hp2ps.sh tests/cli/shipping.sh \
	tests/cli/suite.sh tests/cli/figures.sh tests/cli/follow.sh \
	tests/cli/action.sh tests/cli/structure.sh tests/cli/advice.sh tests/cli/gates.sh \
	tests/cli/memory.sh tests/cli/holders.sh tests/cli/launch.sh tests/cli/service.sh tests/cli/diagnosis.sh \
	tests/cli/unmeasured.sh tests/cli/safety.sh tests/cli/runtime.sh
AM_TESTS_ENVIRONMENT = export GENERATED='$(GENERATED)' \
	SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' G_SLICE=always-malloc \
	LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/lsan.supp:print_suppressions=0';

if HAVE_CMOCKA
UNIT_TESTS = tests/unit/test_base tests/unit/test_hp tests/unit/test_eventlog \
	tests/unit/test_clock tests/unit/test_growth tests/unit/test_ranking \
	tests/unit/test_growth_limits tests/unit/test_steps tests/unit/test_vectors \
	tests/unit/test_properties tests/unit/test_layout tests/unit/test_diagnosis tests/unit/test_scenes \
	tests/unit/test_heap tests/unit/test_sightings tests/unit/test_parts tests/unit/test_program_file
tests_libsupport_a_SOURCES += tests/support/checks.c tests/support/checks.h \
	tests/support/scene_text.c tests/support/scene_text.h \
	tests/support/fake_process.c tests/support/fake_process.h
AM_CFLAGS += $(CMOCKA_CFLAGS)
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)
else
check-local:
	@echo 'The unit tests need cmocka: install it, and run configure again.'; exit 1
endif

# Other targets

.PHONY: docs bench bench-snapshots fuzz races gallery scenes

GENERATED = docs/hp2chart.1 docs/options.md src/completions/hp2chart.bash \
	src/completions/_hp2chart src/completions/hp2chart.fish
docs: write-manual$(EXEEXT)
	for file in $(GENERATED); do \
		./write-manual $(srcdir)/$$file >manual.tmp && mv manual.tmp $(srcdir)/$$file || exit 1; \
	done

bench-snapshots: hp2chart$(EXEEXT) tests/bench/measure$(EXEEXT)
	@$(srcdir)/tests/bench/snapshots $(abs_builddir)/hp2chart $(abs_builddir)/tests/bench/measure

bench: hp2chart$(EXEEXT) tests/bench/generate$(EXEEXT) tests/bench/measure$(EXEEXT) \
		tests/bench/repeat$(EXEEXT)
	@$(MAKE) $(AM_MAKEFLAGS) install DESTDIR=$(abs_builddir)/bench-root >/dev/null
	@$(srcdir)/tests/bench/run $(abs_builddir)/bench-root$(bindir)/hp2chart \
		$(abs_builddir)/tests/bench $(abs_srcdir) $(LOGS)

FUZZ_SECONDS = 600
FUZZ_READERS = eventlog hp aux colours baseline history resident heap
fuzz: hp2chart$(EXEEXT)
	$(srcdir)/tests/fuzz/run $(abs_builddir)/hp2chart $(abs_srcdir) $(FUZZ_SECONDS) $(FUZZ_READERS)

EXTRA_PROGRAMS = tests/races/hp2chart tests/races/test_parts
tests_races_hp2chart_SOURCES = src/cli/main.c tests/races/annotations.c
tests_races_hp2chart_LDADD = $(hp2chart_LDADD)
tests_races_hp2chart_LDFLAGS = -Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait \
	-Wl,--wrap=g_cond_wait_until,--wrap=g_async_queue_push,--wrap=g_async_queue_pop
tests_races_test_parts_SOURCES = tests/unit/test_parts.c tests/races/annotations.c
tests_races_test_parts_LDFLAGS = $(tests_races_hp2chart_LDFLAGS)
races: tests/races/hp2chart$(EXEEXT) tests/races/test_parts$(EXEEXT) tests/bench/generate$(EXEEXT)
	cp tests/races/hp2chart$(EXEEXT) hp2chart-races$(EXEEXT)
	$(srcdir)/tests/races/run $(abs_builddir)/hp2chart-races $(abs_builddir)/tests/bench/generate $(abs_srcdir) \
		$(abs_builddir)/tests/races/test_parts

gallery: hp2chart$(EXEEXT)
	PATH="$(abs_builddir):$$PATH" $(srcdir)/examples/draw-gallery

scenes: tests/unit/test_scenes$(EXEEXT)
	RECORD_SCENES=1 SOURCE=$(abs_srcdir) tests/unit/test_scenes$(EXEEXT)

clean-local:
	rm -rf bench-root fuzz hp2chart-races$(EXEEXT)
