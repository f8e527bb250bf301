# In an unpacked release, which unlike a checkout has d3 and the page's leak rule:
#   nix-build packaging/nix
{ pkgs ? import <nixpkgs> { } }:

pkgs.stdenv.mkDerivation {
  pname = "hp2chart";
  version = "2.0.0";
  src = ../..;

  nativeBuildInputs = [ pkgs.pkg-config ];
  buildInputs = with pkgs; [ cairo fontconfig glib jansson libdeflate libpng pango zlib zstd ]
    ++ lib.optional stdenv.isLinux elfutils;

  enableParallelBuilding = true;

  doInstallCheck = true;
  installCheckPhase = ''
    runHook preInstallCheck
    $out/bin/hp2chart examples/ledger.eventlog --format svg,pdf,png,html,txt
    grep auditTrail ledger.txt
    runHook postInstallCheck
  '';

  meta = {
    description = "Charts and CI gates for the heap profiles of Haskell programs";
    license = with pkgs.lib.licenses; [ mit ofl bsd3 ];
    mainProgram = "hp2chart";
    platforms = pkgs.lib.platforms.unix;
  };
}
