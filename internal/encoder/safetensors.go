package encoder

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// A tensorFile reads a safetensors file, which is laid out as:
//
//	8 bytes   the length of the header, little-endian
//	header    JSON: {name: {dtype, shape, data_offsets: [from, to]}}
//	data      the tensors, end to end; offsets count from here
type tensorFile struct {
	data      *io.SectionReader
	tensors   map[string]tensorEntry
	metadata  map[string]string
	checksums []byte // the CRC-32C of each tensor read so far
	buffer    []float32
}

type tensorEntry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// openTensors reads the header. Once it succeeds, every tensor lies inside the
// file, and together they are no larger than it.
func openTensors(r io.ReaderAt, size int64) (*tensorFile, error) {
	if cpu.IsBigEndian {
		return nil, errors.New("big-endian processors are not supported")
	}
	var prefix [8]byte
	if _, err := r.ReadAt(prefix[:], 0); err != nil {
		return nil, fmt.Errorf("the file is cut short or unreadable: %w", err)
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	if length > maxSmallFile {
		return nil, errors.New("it is not a safetensors file (a clone without Git LFS holds only a pointer)")
	}
	header := make([]byte, length)
	if _, err := r.ReadAt(header, 8); err != nil {
		return nil, fmt.Errorf("the header is cut short or unreadable: %w", err)
	}
	start := 8 + int64(length)
	f := &tensorFile{data: io.NewSectionReader(r, start, size-start)}
	var notes struct {
		Metadata map[string]string `json:"__metadata__"`
	}
	if err := errors.Join(json.Unmarshal(header, &f.tensors), json.Unmarshal(header, &notes)); err != nil {
		return nil, fmt.Errorf("the header is damaged: %w", err)
	}
	f.metadata = notes.Metadata
	delete(f.tensors, "__metadata__")

	room := f.data.Size()
	for _, t := range f.tensors {
		from, to := t.Offsets[0], t.Offsets[1]
		if to > f.data.Size() {
			return nil, fmt.Errorf("the file is cut short: its tensors do not fit in its %d bytes", size)
		}
		if room -= to - from; from < 0 || to < from || room < 0 {
			return nil, errors.New("the header is damaged: its offsets overlap or run backwards")
		}
	}
	return f, nil
}

func (f *tensorFile) has(name string) bool {
	_, ok := f.tensors[name]
	return ok
}

// read returns a tensor of exactly the given shape, whose values are all finite.
func (f *tensorFile) read(name string, shape ...int) (all []float32, err error) {
	err = f.readParts(name, shape, 1<<16, func(values []float32) { all = append(all, values...) })
	return all, err
}

// readParts is read, for part values at a time. They are valid only during the call of use.
func (f *tensorFile) readParts(name string, shape []int, part int, use func([]float32)) error {
	t, ok := f.tensors[name]
	count := int64(1)
	for _, n := range shape {
		count *= int64(n)
	}
	width := map[string]int64{"F32": 4, "BF16": 2}[t.Type]
	switch size := t.Offsets[1] - t.Offsets[0]; {
	case !ok:
		return fmt.Errorf("it has no tensor %s", name)
	case width == 0:
		return fmt.Errorf("%s is of type %q, and only F32 and BF16 are supported", name, t.Type)
	case !slices.Equal(t.Shape, shape):
		return fmt.Errorf("%s has shape %v, but config.json calls for %v", name, t.Shape, shape)
	case size != width*count:
		return fmt.Errorf("%s has %d bytes, but its shape calls for %d", name, size, width*count)
	}

	var checksum uint32
	for done := int64(0); done < count; done += int64(part) {
		f.buffer = resize(f.buffer, int(min(count-done, int64(part))))
		raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(f.buffer))), 4*len(f.buffer))
		if _, err := f.data.ReadAt(raw[:int(width)*len(f.buffer)], t.Offsets[0]+width*done); err != nil {
			return fmt.Errorf("read %s: %w", name, err)
		}
		if width == 2 {
			widen(f.buffer, raw)
		}
		if !finite(f.buffer) {
			return fmt.Errorf("%s is damaged: it holds a value that is not finite", name)
		}
		checksum = crc32.Update(checksum, crc32.MakeTable(crc32.Castagnoli), raw)
		use(f.buffer)
	}
	f.checksums = binary.LittleEndian.AppendUint32(f.checksums, checksum)
	return nil
}

// finite reports whether values holds neither a NaN nor an infinity.
//
//go:norace
//go:nocheckptr
func finite(values []float32) bool {
	const exponent = 0x7f800000
	for _, x := range values {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}

// widen turns the BF16 values at the start of raw, which is the memory of values, into floats.
//
//go:norace
func widen(values []float32, raw []byte) {
	for i := len(values) - 1; i >= 0; i-- {
		values[i] = math.Float32frombits((uint32(raw[2*i]) | uint32(raw[2*i+1])<<8) << 16)
	}
}
