# Every set of tags costs one slow build of Fyne, so there are only two.
WINDOW_TAGS := migrated_fynedo,no_emoji
TEST_TAGS := ci

EXE := $(shell go env GOEXE)
WINDOW_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev
GOLANGCI_LINT ?= golangci-lint

.PHONY: run build window cli libraries test test-window lint bench docs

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

libraries:
	@sh .ci/install $(WINDOW_PACKAGES)

# Property tests draw the same data on every run. RAPID_SEED=0 draws fresh data.
export RAPID_SEED ?= 1

## make test: every test that needs no display
test:
	go test -tags $(TEST_TAGS) ./...

## make test-window: drive the real program under Xvfb (needs xvfb, xdotool and libgl1-mesa-dri)
test-window: window
	go test -tags $(TEST_TAGS),window -count=1 ./cmd/harmonium/

lint:
	go vet -tags $(TEST_TAGS),window ./...
	$(GOLANGCI_LINT) run ./...

## make bench [ONLY=text]: time Harmonium beside Praat and SciPy, on the data in HARMONIUM_REFERENCE_DATA
bench: build
	go build -tags $(WINDOW_TAGS) -o bin/ ./cmd/bench/empty
	go run ./cmd/bench --cli bin/harmonium-cli$(EXE) --window bin/harmonium$(EXE) --empty bin/empty$(EXE) $(if $(ONLY),--only "$(ONLY)")

## make docs: write docs/analyses.md from the catalogue
docs:
	go generate ./engine/analysis/catalogue
