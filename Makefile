# Every set of tags costs one slow build of Fyne, so there are only two.
WINDOW_TAGS := migrated_fynedo,no_emoji
TEST_TAGS := ci

EXE := $(shell go env GOEXE)
WINDOW_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev
GOLANGCI_LINT ?= golangci-lint

SYSTEM := $(shell go env GOHOSTOS)

.PHONY: install package pictures run build window cli libraries test test-race test-window lint bench docs

## make run [FILE=project]: build the window and open it
run: window
	bin/harmonium$(EXE) $(if $(FILE),"$(FILE)")

## make build: put both programs in bin/
build: window cli

window: libraries
	@echo "Building the window. The first build takes a few minutes."
	go build -tags $(WINDOW_TAGS) -o bin/ ./cmd/harmonium

cli:
	CGO_ENABLED=0 go build -o bin/ ./cmd/harmonium-cli

## make install [PREFIX=folder]: install both programs, the icon, the menu entry and the file type
install: build
ifeq ($(SYSTEM),darwin)
	sh .ci/package app
	ditto dist/Harmonium.app "$(or $(PREFIX),/Applications)/Harmonium.app"
else
	sh .ci/package tree
	DESTDIR="$(DESTDIR)" sh dist/harmonium-*/install.sh $(if $(PREFIX),"$(PREFIX)")
endif

## make package: put this system's installers in dist/; Linux also builds the one for Windows
package: build
ifeq ($(SYSTEM),darwin)
	sh .ci/package app
else
ifeq ($(SYSTEM),linux)
	@sh .ci/install gcc-mingw-w64-x86-64 zip
	sh .ci/package tar
	! command -v dpkg-deb >/dev/null || sh .ci/package deb
endif
	WINDOW_TAGS=$(WINDOW_TAGS) sh .ci/package zip
endif

libraries:
	@sh .ci/install $(WINDOW_PACKAGES)

# Property tests draw the same data on every run. RAPID_SEED=0 draws fresh data.
export RAPID_SEED ?= 1

## make test: every test that needs no display
test:
	go test -tags $(TEST_TAGS) ./...

## make test-race [SEED=n] [ACTS=n]: work the window at random, and save, under the race detector
test-race:
	go test -race -tags $(TEST_TAGS) ./gui/shell -run 'RandomUse|Fails|TwoWindows' -timeout 0 -seed $(or $(SEED),1) -acts $(or $(ACTS),20)

## make test-window [KILLS=200]: drive the real program under Xvfb (needs xvfb, xdotool and libgl1-mesa-dri)
test-window: window
	go test -tags $(TEST_TAGS),window -count=1 -v ./cmd/harmonium/ $(if $(KILLS),-kills $(KILLS) -timeout 0)

lint:
	go vet -tags $(TEST_TAGS),window ./...
	$(GOLANGCI_LINT) run ./...

## make bench [ONLY=text]: time Harmonium beside Praat and SciPy, on the data in HARMONIUM_REFERENCE_DATA
bench: build
	@sh .ci/install praat python3-numpy python3-scipy time xvfb xdotool libgl1-mesa-dri
	go build -tags $(WINDOW_TAGS) -o bin/ ./cmd/bench/empty
	go run ./cmd/bench --cli bin/harmonium-cli$(EXE) --window bin/harmonium$(EXE) --empty bin/empty$(EXE) $(if $(ONLY),--only "$(ONLY)")

## make docs: write docs/analyses.md from the catalogue, and copy the manual to where the program embeds it
docs:
	go generate ./engine/analysis/catalogue
	rm -rf assets/manual && cp -R docs assets/manual

## make pictures: draw the gallery's pictures and the manual's screenshots
pictures:
	go test -tags $(TEST_TAGS) ./gui/shell -run TestPictures -update
	$(MAKE) docs
