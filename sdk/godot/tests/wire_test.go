//go:build godot

package tests_test

import (
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	_ "github.com/overworld-mmo/overworld/proto/wire"
)

type wireSample struct {
	Type string `json:"type"`
	Hex  string `json:"hex"`
	// want is nil if Go refuses the bytes.
	want proto.Message
}

func TestGeneratedMessagesAgreeWithGo(t *testing.T) {
	t.Parallel()
	samples := wireSamples(t)
	godottest.RunWith(t, "wire_test.gd", nil, godottest.Steps{
		"samples": func(string) any { return samples },
		"compare": func(answer string) any {
			var results []string
			if err := json.Unmarshal([]byte(answer), &results); err != nil || len(results) != len(samples) {
				t.Fatalf("%d results for %d samples: %v", len(results), len(samples), err)
			}
			for i, sample := range samples {
				if !sample.matches(results[i]) {
					t.Errorf("%s %s comes back as %s, want %v", sample.Type, sample.Hex, results[i], sample.want)
				}
			}
			return len(samples) > 0
		},
	})
}

func (s wireSample) matches(result string) bool {
	data, err := hex.DecodeString(result)
	if s.want == nil || err != nil {
		return s.want == nil && result == "refused"
	}
	got := s.want.ProtoReflect().New().Interface()
	return proto.Unmarshal(data, got) == nil && proto.Equal(got, s.want)
}

// wireSamples has random messages of every type: whole, among unknown fields, and cut off.
func wireSamples(t *testing.T) (samples []wireSample) {
	t.Helper()
	var unknown []byte
	unknown = protowire.AppendVarint(protowire.AppendTag(unknown, 900, protowire.VarintType), 1<<63)
	unknown = protowire.AppendFixed32(protowire.AppendTag(unknown, 901, protowire.Fixed32Type), 1)
	unknown = protowire.AppendFixed64(protowire.AppendTag(unknown, 902, protowire.Fixed64Type), 1)
	unknown = protowire.AppendString(protowire.AppendTag(unknown, 903, protowire.BytesType), "new")
	protoregistry.GlobalTypes.RangeMessages(func(kind protoreflect.MessageType) bool {
		if kind.Descriptor().ParentFile().Package() != "overworld.v1" {
			return true
		}
		add := func(data []byte) {
			sample := wireSample{string(kind.Descriptor().Name()), hex.EncodeToString(data), kind.New().Interface()}
			if (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, sample.want) != nil {
				sample.want = nil
			}
			samples = append(samples, sample)
		}
		dice := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // Repeatable test data.
		for range 4 * (1 + kind.Descriptor().Fields().Len()) {
			data, err := proto.MarshalOptions{Deterministic: true}.Marshal(fillAtRandom(dice, kind.New(), 3).Interface())
			if err != nil {
				t.Fatal(err)
			}
			add(data)
			data = append(append(append([]byte{}, unknown...), data...), unknown...)
			add(data)
			add(data[:dice.IntN(len(data))])
		}
		return true
	})
	return samples
}

func fillAtRandom(dice *rand.Rand, message protoreflect.Message, depth int) protoreflect.Message {
	fields := message.Descriptor().Fields()
	for _, i := range dice.Perm(fields.Len()) {
		field := fields.Get(i)
		switch {
		case depth == 0 || dice.IntN(5) == 0:
		case field.IsMap():
			for range 2 {
				message.Mutable(field).Map().Set(randomScalar(dice, field.MapKey()).MapKey(), randomScalar(dice, field.MapValue()))
			}
		case field.IsList():
			for range 2 {
				if list := message.Mutable(field).List(); field.Message() != nil {
					fillAtRandom(dice, list.AppendMutable().Message(), depth-1)
				} else {
					list.Append(randomScalar(dice, field))
				}
			}
		case field.Message() != nil:
			fillAtRandom(dice, message.Mutable(field).Message(), depth-1)
		default:
			message.Set(field, randomScalar(dice, field))
		}
	}
	return message
}

func randomScalar(dice *rand.Rand, field protoreflect.FieldDescriptor) protoreflect.Value {
	bits := []uint64{0, 1, 1<<64 - 1, 1 << 63, 1 << 31, dice.Uint64(), dice.Uint64N(300)}[dice.IntN(7)]
	switch field.Kind() {
	case protoreflect.BoolKind:
		return protoreflect.ValueOf(bits != 0)
	case protoreflect.Int32Kind, protoreflect.Sint32Kind:
		return protoreflect.ValueOf(int32(bits))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return protoreflect.ValueOf(uint32(bits))
	case protoreflect.Int64Kind:
		return protoreflect.ValueOf(int64(bits))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return protoreflect.ValueOf(bits)
	case protoreflect.FloatKind:
		return protoreflect.ValueOf(float32(bits) / 7)
	case protoreflect.EnumKind:
		return protoreflect.ValueOfEnum(protoreflect.EnumNumber(bits % 20)) // Some are unknown.
	case protoreflect.StringKind:
		return protoreflect.ValueOf([]string{"", "a", "[b]Grüße\n世界 🌍\ufffc"}[dice.IntN(3)])
	default:
		return protoreflect.ValueOf(protowire.AppendVarint(nil, bits))
	}
}
