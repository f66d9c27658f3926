package main

import (
	"fmt"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A valueType says how one value of a field is held and coded.
type valueType struct {
	name, zero string
	// read is an expression. write is a statement, with a %s for the value.
	read, write string
	wire        protowire.Type
}

var scalars = map[protoreflect.Kind]valueType{
	protoreflect.BoolKind:    {"bool", "false", "reader.varint() != 0", "writer.varint(int(%s))", protowire.VarintType},
	protoreflect.Uint32Kind:  {"int", "0", "reader.varint()", "writer.varint(%s)", protowire.VarintType},
	protoreflect.Uint64Kind:  {"int", "0", "reader.varint()", "writer.varint(%s)", protowire.VarintType},
	protoreflect.Int32Kind:   {"int", "0", "reader.varint()", "writer.varint(%s)", protowire.VarintType},
	protoreflect.Int64Kind:   {"int", "0", "reader.varint()", "writer.varint(%s)", protowire.VarintType},
	protoreflect.Sint32Kind:  {"int", "0", "reader.sint32()", "writer.sint32(%s)", protowire.VarintType},
	protoreflect.Fixed32Kind: {"int", "0", "reader.fixed32()", "writer.fixed32(%s)", protowire.Fixed32Type},
	protoreflect.Fixed64Kind: {"int", "0", "reader.fixed64()", "writer.fixed64(%s)", protowire.Fixed64Type},
	protoreflect.FloatKind:   {"float", "0.0", "reader.float32()", "writer.float32(%s)", protowire.Fixed32Type},
	protoreflect.StringKind:  {"String", `""`, "reader.string()", "writer.string(%s)", protowire.BytesType},
	protoreflect.BytesKind:   {"PackedByteArray", "PackedByteArray()", "reader.bytes()", "writer.bytes(%s)", protowire.BytesType},
}

func typeOf(field *protogen.Field) valueType {
	switch {
	case field.Enum != nil:
		name := enumName(field.Enum)
		return valueType{name, name + "." + valueName(field.Enum.Values[0]), "reader.varint() as " + name, "writer.varint(%s)", protowire.VarintType}
	case field.Message != nil:
		name := className(field.Message)
		return valueType{name, "null", fmt.Sprintf("%s.new()._read_nested(reader) as %[1]s", name), "writer.bytes(%s.encode())", protowire.BytesType}
	}
	return scalars[field.Desc.Kind()]
}

// declaredType is the type of the field's variable.
func declaredType(field *protogen.Field) string {
	switch name := typeOf(field).name; {
	case field.Desc.IsMap():
		return fmt.Sprintf("Dictionary[%s, %s]", typeOf(field.Message.Fields[0]).name, typeOf(field.Message.Fields[1]).name)
	case !field.Desc.IsList():
		return name
	case name == "int":
		return "PackedInt64Array"
	case name == "String":
		return "PackedStringArray"
	default:
		return "Array[" + name + "]"
	}
}

// supported refuses the parts of Protocol Buffers that the schema has not needed, so that they are never coded wrongly.
func supported(message *protogen.Message) error {
	if len(message.Enums) > 0 {
		return fmt.Errorf("%s: nested enums are not supported", message.Desc.Name())
	}
	for _, nested := range message.Messages {
		if !nested.Desc.IsMapEntry() {
			return fmt.Errorf("%s: nested messages are not supported", message.Desc.Name())
		}
		if err := supported(nested); err != nil {
			return err
		}
	}
	for _, field := range message.Fields {
		if typeOf(field).name == "" {
			return fmt.Errorf("%s: the type %s is not supported", field.Desc.FullName(), field.Desc.Kind())
		}
	}
	return nil
}
