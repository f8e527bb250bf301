AM_CPPFLAGS = -I$(srcdir)/src -DFONT_DIRECTORY='"$(fontsdir)"'
AM_CFLAGS = -std=c11 $(WARNINGS) $(DEPS_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = hp2chart
hp2chart_LDADD = libhp2chart.a $(DEPS_LIBS)
hp2chart_SOURCES = \
	src/cli/crew.c src/cli/crew.h src/cli/drawing.c src/cli/files.c src/cli/files.h \
	src/cli/hp2ps.c src/cli/hp2ps.h src/cli/main.c src/cli/messages.c src/cli/messages.h \
	src/cli/names.c src/cli/names.h src/cli/option_table.c src/cli/option_table.h \
	src/cli/options.c src/cli/options.h src/cli/reading.c src/cli/run.c src/cli/run.h \
	src/cli/settings.c src/cli/settings.h src/cli/values.c src/cli/values.h

# Everything but the command line, for the program and the tests to share.
noinst_LIBRARIES = libhp2chart.a
libhp2chart_a_SOURCES = \
	src/base/error.c src/base/error.h src/base/limits.h src/base/lines.c src/base/lines.h \
	src/base/text.c src/base/text.h src/base/units.c src/base/units.h src/input/source.c \
	src/input/source.h src/input/stream.c src/input/stream.h src/profile/band.c \
	src/profile/band.h src/profile/builder.c src/profile/builder.h src/profile/clock.c \
	src/profile/clock.h src/profile/definitions.c src/profile/definitions.h \
	src/profile/ghc_names.c src/profile/ghc_names.h src/profile/identities.c \
	src/profile/identities.h src/profile/label_names.c src/profile/label_names.h \
	src/profile/lane.c src/profile/lane.h src/profile/naming.c src/profile/naming.h src/profile/profile.c src/profile/profile.h \
	src/profile/row_code.c src/profile/row_code.h src/profile/samples.c src/profile/samples.h src/profile/ticky.c src/profile/ticky.h \
	src/profile/trace.c src/profile/trace.h src/profile/varint.h src/formats/aux_file.c \
	src/formats/aux_file.h src/formats/cursor.h src/formats/eventlog.c src/formats/eventlog.h \
	src/formats/events.c src/formats/events.h src/formats/framing.c src/formats/framing.h \
	src/formats/hp.c src/formats/hp.h src/formats/hp_line.c src/formats/hp_line.h src/formats/read.c src/formats/read.h \
	src/formats/recovery.c src/formats/recovery.h src/formats/run_events.c \
	src/formats/run_events.h src/analysis/analyse.c src/analysis/analyse.h \
	src/analysis/caption.c src/analysis/caption.h src/analysis/compare.c \
	src/analysis/compare.h src/analysis/gates.c src/analysis/gates.h src/analysis/groups.c \
	src/analysis/groups.h src/analysis/growth.c src/analysis/growth.h src/analysis/heap.c \
	src/analysis/kinds.h src/analysis/memory.c src/analysis/passes.c src/analysis/passes.h src/analysis/query.c src/analysis/query.h \
	src/analysis/rank.c src/analysis/rank.h src/analysis/sketch.c src/analysis/sketch.h \
	src/analysis/sparks.c src/analysis/stacking.c src/analysis/stacking.h \
	src/analysis/stacks.c src/analysis/ticky.c src/analysis/timeline.c src/analysis/timeline.h \
	src/analysis/view.c src/analysis/view.h src/chart/axis.c src/chart/axis.h \
	src/chart/band_table.c src/chart/chart.c src/chart/chart.h src/chart/colour.c \
	src/chart/colour.h src/chart/comparison.c src/chart/facts.c src/chart/fit.c \
	src/chart/fit.h src/chart/frame.h src/chart/icicle.c src/chart/layouts.h \
	src/chart/legend.c src/chart/legend.h src/chart/legend_rows.c src/chart/legend_rows.h \
	src/chart/look.c src/chart/look.h src/chart/markers.c src/chart/markers.h src/chart/page.c \
	src/chart/page.h src/chart/palette.c src/chart/palette.h src/chart/plot.c src/chart/plot.h \
	src/chart/scene.c src/chart/scene.h src/chart/series.c src/chart/shapes.c \
	src/chart/shapes.h src/render/fonts.c src/render/fonts.h src/render/paint.c \
	src/render/paint.h src/render/png.c src/render/png.h src/render/render.c \
	src/render/render.h src/render/svg.c src/render/svg.h src/report/baseline.c \
	src/report/baseline.h src/report/csv.c src/report/json.c src/report/json_writer.c \
	src/report/json_writer.h src/report/markup.c src/report/markup.h src/report/report.h \
	src/report/summary.c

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

EXTRA_DIST = README.md LICENSE bootstrap docs examples src/completions/hp2chart.bash \
	tests/bench/run tests/cli tests/data tests/fuzz tests/lsan.supp

# Tests

AM_CPPFLAGS += -I$(srcdir)/tests/support
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/fixtures.c tests/support/fixtures.h \
	tests/support/log_writer.c tests/support/log_writer.h
LDADD = tests/libsupport.a libhp2chart.a $(DEPS_LIBS) $(CMOCKA_LIBS)

check_PROGRAMS = tests/bench/generate tests/bench/measure
TESTS = tests/cli/reading.sh tests/cli/questions.sh tests/cli/outputs.sh tests/cli/ci.sh \
	tests/cli/charts.sh tests/cli/hp2ps.sh tests/cli/shipping.sh
AM_TESTS_ENVIRONMENT = export SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' G_SLICE=always-malloc \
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

.PHONY: bench fuzz gallery scenes

bench: hp2chart$(EXEEXT) tests/bench/generate$(EXEEXT) tests/bench/measure$(EXEEXT)
	@$(MAKE) $(AM_MAKEFLAGS) install DESTDIR=$(abs_builddir)/bench-root >/dev/null
	@$(srcdir)/tests/bench/run $(abs_builddir)/bench-root$(bindir)/hp2chart \
		$(abs_builddir)/tests/bench $(abs_srcdir)

FUZZ_SECONDS = 600
FUZZ_READERS = eventlog hp aux colours baseline
fuzz: hp2chart$(EXEEXT)
	$(srcdir)/tests/fuzz/run $(abs_builddir)/hp2chart $(abs_srcdir) $(FUZZ_SECONDS) $(FUZZ_READERS)

gallery: hp2chart$(EXEEXT)
	PATH="$(abs_builddir):$$PATH" $(srcdir)/examples/draw-gallery

scenes: tests/unit/test_scenes$(EXEEXT)
	RECORD_SCENES=1 SOURCE=$(abs_srcdir) tests/unit/test_scenes$(EXEEXT)

clean-local:
	rm -rf bench-root fuzz
