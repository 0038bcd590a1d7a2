#!/bin/sh
# Installs what training needs on Debian, apart from the product's own environment.
# Usage: training/setup.sh FOLDER   (FOLDER/venv and FOLDER/fonts are made)
set -eu
work=$(realpath -m "$1")
project=$(dirname "$(dirname "$(realpath "$0")")")

# Debian's npm conflicts with a Node.js from elsewhere, which brings its own.
command -v npm >/dev/null || apt-get install -y --no-install-recommends npm
apt-get install -y --no-install-recommends graphviz wamerican-small wamerican wamerican-large \
  libgtk-3-common chromium plantuml \
  fonts-thai-tlwg-otf fonts-sipa-arundina fonts-noto-core fonts-liberation2 fonts-dejavu-extra \
  fonts-open-sans fonts-roboto-unhinted fonts-lato fonts-crosextra-carlito fonts-crosextra-caladea \
  fonts-comic-neue fonts-humor-sans fonts-cmu fonts-urw-base35 fonts-inter fonts-font-awesome \
  fonts-noto-color-emoji openclipart-png

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install torch==2.13.0 -e "$project[training]"
# training.rendering draws with the Mermaid that the tests use.
[ -d "$project/tests/export/node_modules/mermaid" ] || npm ci --prefix "$project/tests/export"

mkdir -p "$work/fonts"
cd "$work/fonts"
for font in sarabun prompt kanit mitr bai-jamjuree chakra-petch k2d niramit pridi taviraj trirong \
  athiti maitree mali itim sriracha kodchasan koho ibm-plex-sans-thai ibm-plex-sans-thai-looped \
  google-sans noto-sans-thai-looped chonburi charm anuphan fahkwang \
  fira-sans source-sans-3 montserrat pt-sans ubuntu source-code-pro patrick-hand architects-daughter caveat \
  srisakdi nunito-sans cabin hind gelasio inconsolata libre-franklin poppins eb-garamond roboto-condensed \
  stix-two-text indie-flower kalam shadows-into-light gloria-hallelujah reenie-beanie handlee \
  nothing-you-could-do schoolbell; do
  tar xzf "$(npm pack -s "@expo-google-fonts/$font")" --wildcards --transform 's|.*/||' '*Regular*.ttf'
  tar xzf ./*"$font"-[0-9]*.tgz --wildcards --transform 's|.*/||' '*700Bold.ttf' '*300Light.ttf' 2>/dev/null || true
done
tar xzf "$(npm pack -s @fontsource/krub)" --wildcards --transform 's|.*/||' '*krub-thai-[47]00-normal.woff'
# These two stay out of the system's fonts, where they would stand in for every missing letter.
apt-get download fonts-freefont-otf fonts-unifont
dpkg --fsys-tarfile fonts-freefont-otf*.deb | tar x --wildcards --transform 's|.*/||' '*/FreeSerif.otf' '*/FreeSerifBold.otf'
dpkg --fsys-tarfile fonts-unifont*.deb | tar x --wildcards --transform 's|.*/||' '*/unifont.otf'
rm ./*.tgz ./*.deb
"$work/venv/bin/pip" install pytest
(cd "$project" && "$work/venv/bin/python" -m pytest --noconftest -o addopts= -p no:cacheprovider tests/training)
echo "Now set DIAGATOR_TRAINING_FONTS=$work/fonts"
