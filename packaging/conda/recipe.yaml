# In an unpacked release, which unlike a checkout has d3 and the page's leak rule:
#   rattler-build build -c conda-forge -r packaging/conda --output-dir ../conda
package:
  name: hp2chart
  version: 2.0.0

source:
  path: ../..
  use_gitignore: false

build:
  number: 0
  skip: win
  script:
    # The copy has new times, from which make would conclude that autotools must run.
    - touch aclocal.m4 configure Makefile.in
    - ./configure --prefix="$PREFIX" --disable-dependency-tracking
    - make -j"$CPU_COUNT"
    - make -j"$CPU_COUNT" check VERBOSE=1
    - make install

requirements:
  build:
    - ${{ compiler('c') }}
    - make
    - pkg-config
    # For the tests
    - cmark-gfm
    - jq
    - librsvg
    - libxml2
    - perl
    - poppler
    - zstd
  host:
    - cairo
    - fontconfig
    - glib
    - jansson
    - libdeflate
    - elfutils
    - libpng
    - pango
    - zlib
    - zstd
    - cmocka
    # The .pc files of cairo, elfutils, fontconfig and pango name these.
    - bzip2
    - expat
    - freetype
    - harfbuzz
    - liblzma-devel
    - if: linux
      then: xorg-xorgproto
  ignore_run_exports:
    from_package: [bzip2, cmocka, expat, freetype, harfbuzz, liblzma-devel]

tests:
  - script:
      - hp2chart examples/ledger.eventlog --format svg,pdf,png,html,txt
      - grep auditTrail ledger.txt
    files:
      source: [examples/ledger.eventlog]

about:
  summary: Charts and CI gates for the heap profiles of Haskell programs
  license: MIT AND OFL-1.1 AND BSD-3-Clause
  license_file: [LICENSE, fonts/LICENSE, vendor/d3/LICENSE]
