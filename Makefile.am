AM_CPPFLAGS = -I$(srcdir)/src -DFONT_DIRECTORY='"$(fontsdir)"'
AM_CFLAGS = -std=c11 $(WARNINGS) $(DEPS_CFLAGS)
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
	src/analysis/abridge.c src/analysis/abridge.h \
	src/analysis/answer.c src/analysis/answer.h \
	src/analysis/caption.c src/analysis/caption.h \
	src/analysis/censuses.c src/analysis/censuses.h \
	src/analysis/compare.c src/analysis/compare.h \
	src/analysis/envelope.c src/analysis/envelope.h \
	src/analysis/findings.c src/analysis/findings.h \
	src/analysis/gates.c src/analysis/gates.h \
	src/analysis/groups.c src/analysis/groups.h \
	src/analysis/growth.c src/analysis/growth.h \
	src/analysis/history.c src/analysis/history.h \
	src/analysis/increase.c src/analysis/increase.h \
	src/analysis/noise.c src/analysis/noise.h \
	src/analysis/overview.c src/analysis/overview.h \
	src/analysis/page_data.c src/analysis/page_data.h \
	src/analysis/page_rows.c src/analysis/page_rows.h \
	src/analysis/passes.c src/analysis/passes.h \
	src/analysis/query.c src/analysis/query.h \
	src/analysis/rank.c src/analysis/rank.h \
	src/analysis/recent.c src/analysis/recent.h \
	src/analysis/reference.c src/analysis/reference.h \
	src/analysis/replay.c src/analysis/replay.h \
	src/analysis/rules.c src/analysis/rules.h \
	src/analysis/series.c src/analysis/series.h \
	src/analysis/stacking.c src/analysis/stacking.h \
	src/analysis/steps.c src/analysis/steps.h \
	src/analysis/stored_names.c src/analysis/stored_names.h \
	src/analysis/summarise.c src/analysis/summarise.h \
	src/analysis/summary.c src/analysis/summary.h \
	src/analysis/timeline.c src/analysis/timeline.h \
	src/base/csv_writer.c src/base/csv_writer.h \
	src/base/error.c src/base/error.h \
	src/base/files.c src/base/files.h \
	src/base/json_scan.c src/base/json_scan.h \
	src/base/json_writer.c src/base/json_writer.h \
	src/base/limits.h \
	src/base/lines.c src/base/lines.h \
	src/base/notation.c src/base/notation.h \
	src/base/table.c src/base/table.h \
	src/base/text.c src/base/text.h \
	src/base/units.c src/base/units.h \
	src/base/warning.c src/base/warning.h \
	src/chart/alike.c src/chart/alike.h \
	src/chart/axis.c src/chart/axis.h \
	src/chart/band_table.c src/chart/band_table.h \
	src/chart/colour.c src/chart/colour.h \
	src/chart/direct.c src/chart/direct.h \
	src/chart/figure.c src/chart/figure.h \
	src/chart/figure_legend.c src/chart/figure_legend.h \
	src/chart/fit.c src/chart/fit.h \
	src/chart/frame.h \
	src/chart/glossary.c src/chart/glossary.h \
	src/chart/legend.c src/chart/legend.h \
	src/chart/legend_flow.c src/chart/legend_flow.h \
	src/chart/legend_rows.c src/chart/legend_rows.h \
	src/chart/look.c src/chart/look.h \
	src/chart/markers.c src/chart/markers.h \
	src/chart/multiples.c src/chart/multiples.h \
	src/chart/overview_sketch.c src/chart/overview_sketch.h \
	src/chart/page.c src/chart/page.h \
	src/chart/palette.c src/chart/palette.h \
	src/chart/panels.c src/chart/panels.h \
	src/chart/plot.c src/chart/plot.h \
	src/chart/report.c src/chart/report.h \
	src/chart/scene.c src/chart/scene.h \
	src/chart/shapes.c src/chart/shapes.h \
	src/chart/sketch.c src/chart/sketch.h \
	src/cli/console.c src/cli/console.h \
	src/cli/figure_options.c src/cli/figure_options.h \
	src/cli/help.c src/cli/help.h \
	src/cli/hp2ps_flags.c src/cli/hp2ps_flags.h \
	src/cli/option.c src/cli/option.h \
	src/cli/option_table.c \
	src/cli/options.c src/cli/options.h \
	src/cli/settings.c src/cli/settings.h \
	src/cli/signals.c src/cli/signals.h \
	src/cli/targets.c src/cli/targets.h \
	src/cli/values.c src/cli/values.h \
	src/formats/eventlog/cursor.h \
	src/formats/eventlog/eventlog.c src/formats/eventlog/eventlog.h \
	src/formats/eventlog/events.c src/formats/eventlog/events.h \
	src/formats/eventlog/framing.c src/formats/eventlog/framing.h \
	src/formats/eventlog/recovery.c src/formats/eventlog/recovery.h \
	src/formats/eventlog/run_events.c src/formats/eventlog/run_events.h \
	src/formats/hp/aux_file.c src/formats/hp/aux_file.h \
	src/formats/hp/hp.c src/formats/hp/hp.h \
	src/formats/hp/hp_line.c src/formats/hp/hp_line.h \
	src/formats/read.c src/formats/read.h \
	src/input/follower.c src/input/follower.h \
	src/input/source.c src/input/source.h \
	src/input/stream.c src/input/stream.h \
	src/kinds/fields.c src/kinds/fields.h \
	src/kinds/heap/heap.c \
	src/kinds/history/history.c \
	src/kinds/history/trends.c src/kinds/history/trends.h \
	src/kinds/kind.c src/kinds/kind.h \
	src/kinds/list.c \
	src/kinds/memory/memory.c \
	src/kinds/sparks/sparks.c \
	src/kinds/stacks/icicle.c src/kinds/stacks/icicle.h \
	src/kinds/stacks/stacks.c \
	src/kinds/stacks/tree.c src/kinds/stacks/tree.h \
	src/kinds/stored.c src/kinds/stored.h \
	src/kinds/tables.c src/kinds/tables.h \
	src/kinds/ticky/ticky.c \
	src/output/cairo.c src/output/cairo.h \
	src/output/fonts.c src/output/fonts.h \
	src/output/format.c src/output/format.h \
	src/output/geometry.c src/output/geometry.h \
	src/output/json.c src/output/json.h \
	src/output/markup.c src/output/markup.h \
	src/output/overview.c src/output/overview.h \
	src/output/page/assets.h \
	src/output/page/content.c src/output/page/content.h \
	src/output/page/html.c src/output/page/html.h \
	src/output/paint.c src/output/paint.h \
	src/output/png.c src/output/png.h \
	src/output/prose.c src/output/prose.h \
	src/output/svg.c src/output/svg.h \
	src/output/svg_path.c src/output/svg_path.h \
	src/profile/band.c src/profile/band.h \
	src/profile/builder.c src/profile/builder.h \
	src/profile/clock.c src/profile/clock.h \
	src/profile/forget.c src/profile/forget.h \
	src/profile/names/definitions.c src/profile/names/definitions.h \
	src/profile/names/ghc_names.c src/profile/names/ghc_names.h \
	src/profile/names/label_names.c src/profile/names/label_names.h \
	src/profile/names/naming.c src/profile/names/naming.h \
	src/profile/profile.c src/profile/profile.h \
	src/profile/rts.c src/profile/rts.h \
	src/profile/sparks.c src/profile/sparks.h \
	src/profile/store/identities.c src/profile/store/identities.h \
	src/profile/store/lane.c src/profile/store/lane.h \
	src/profile/store/samples.c src/profile/store/samples.h \
	src/profile/store/trace.c src/profile/store/trace.h \
	src/profile/store/varint.h \
	src/profile/ticky.c src/profile/ticky.h \
	src/run/answers.c src/run/answers.h \
	src/run/baseline.c src/run/baseline.h \
	src/run/exploring.c src/run/exploring.h \
	src/run/following.c src/run/following.h \
	src/run/hp2ps.c src/run/hp2ps.h \
	src/run/input.c src/run/input.h \
	src/run/messages.c src/run/messages.h \
	src/run/names.c src/run/names.h \
	src/run/outputs.c src/run/outputs.h \
	src/run/pictures.c src/run/pictures.h \
	src/run/plan.c src/run/plan.h \
	src/run/reading.c src/run/reading.h \
	src/run/renderer.c src/run/renderer.h \
	src/run/result.c src/run/result.h \
	src/run/run.c src/run/run.h \
	src/run/sharing.c src/run/sharing.h \
	src/run/suite.c src/run/suite.h \
	src/run/workers.c src/run/workers.h \
	src/run/writing.c src/run/writing.h

# The page's modules, each after those whose constants it needs.
page = $(srcdir)/src/output/page
PAGE_MODULES = $(page)/data.js $(page)/notation.js $(page)/growth.js $(page)/rank.js $(page)/view.js \
	$(page)/answer.js $(page)/command.js $(page)/dom.js $(page)/colours.js $(page)/plot.js \
	$(page)/pointing.js $(page)/table.js $(page)/legend.js $(page)/flame.js $(page)/controls.js \
	$(page)/tabs.js $(page)/main.js
nodist_libhp2chart_a_SOURCES = assets.c
CLEANFILES = assets.c
assets.c: $(page)/embed $(PAGE_MODULES) $(page)/page.css $(D3_SCRIPT) $(D3_LICENCE)
	$(AM_V_GEN){ echo '#include "output/page/assets.h"' && \
		$(page)/embed PAGE_SCRIPT $(PAGE_MODULES) && $(page)/embed PAGE_STYLE $(page)/page.css && \
		$(page)/embed D3_SCRIPT $(D3_SCRIPT) && $(page)/embed D3_LICENCE $(D3_LICENCE); \
	} >$@.tmp && mv $@.tmp $@
dist-hook:
	$(MKDIR_P) $(distdir)/vendor/d3
	cp $(D3_SCRIPT) $(distdir)/vendor/d3/d3.min.js
	cp $(D3_LICENCE) $(distdir)/vendor/d3/LICENSE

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

EXTRA_DIST = README.md LICENSE bootstrap docs examples packaging src/completions/hp2chart.bash \
	tests/bench/run tests/cli tests/data tests/fuzz tests/lsan.supp \
	$(PAGE_MODULES) $(page)/page.css $(page)/embed

# Tests

AM_CPPFLAGS += -I$(srcdir)/tests/support
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/fixtures.c tests/support/fixtures.h \
	tests/support/log_writer.c tests/support/log_writer.h
LDADD = tests/libsupport.a libhp2chart.a $(DEPS_LIBS) $(CMOCKA_LIBS)

check_PROGRAMS = tests/bench/difference tests/bench/generate tests/bench/measure \
	tests/bench/repeat
TESTS = tests/cli/reading.sh tests/cli/questions.sh tests/cli/outputs.sh tests/cli/ci.sh \
	tests/cli/charts.sh tests/cli/faults.sh tests/cli/hp2ps.sh tests/cli/shipping.sh \
	tests/cli/suite.sh tests/cli/figures.sh tests/cli/follow.sh \
	tests/cli/action.sh
AM_TESTS_ENVIRONMENT = export GENERATED='$(GENERATED)' \
	SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' G_SLICE=always-malloc \
	LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/lsan.supp:print_suppressions=0';

if HAVE_CMOCKA
UNIT_TESTS = tests/unit/test_base tests/unit/test_hp tests/unit/test_eventlog \
	tests/unit/test_clock tests/unit/test_growth tests/unit/test_ranking \
	tests/unit/test_properties tests/unit/test_layout tests/unit/test_scenes
tests_libsupport_a_SOURCES += tests/support/checks.c tests/support/checks.h \
	tests/support/scene_text.c tests/support/scene_text.h
AM_CFLAGS += $(CMOCKA_CFLAGS)
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)
else
check-local:
	@echo 'The unit tests need cmocka: install it, and run configure again.'; exit 1
endif

# Other targets

.PHONY: docs bench fuzz gallery scenes

GENERATED = docs/hp2chart.1 docs/options.md src/completions/hp2chart.bash \
	src/completions/_hp2chart src/completions/hp2chart.fish
docs: write-manual$(EXEEXT)
	for file in $(GENERATED); do \
		./write-manual $(srcdir)/$$file >manual.tmp && mv manual.tmp $(srcdir)/$$file || exit 1; \
	done

bench: hp2chart$(EXEEXT) tests/bench/generate$(EXEEXT) tests/bench/measure$(EXEEXT) \
		tests/bench/repeat$(EXEEXT)
	@$(MAKE) $(AM_MAKEFLAGS) install DESTDIR=$(abs_builddir)/bench-root >/dev/null
	@$(srcdir)/tests/bench/run $(abs_builddir)/bench-root$(bindir)/hp2chart \
		$(abs_builddir)/tests/bench $(abs_srcdir) $(LOGS)

FUZZ_SECONDS = 600
FUZZ_READERS = eventlog hp aux colours baseline history
fuzz: hp2chart$(EXEEXT)
	$(srcdir)/tests/fuzz/run $(abs_builddir)/hp2chart $(abs_srcdir) $(FUZZ_SECONDS) $(FUZZ_READERS)

gallery: hp2chart$(EXEEXT)
	PATH="$(abs_builddir):$$PATH" $(srcdir)/examples/draw-gallery

scenes: tests/unit/test_scenes$(EXEEXT)
	RECORD_SCENES=1 SOURCE=$(abs_srcdir) tests/unit/test_scenes$(EXEEXT)

clean-local:
	rm -rf bench-root fuzz
