package main

import (
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/encoding/protowire"
)

const pointMethods = `
	static func from_vector(vector: Vector2i) -> PointMsg:
		var point := PointMsg.new()
		point.x = vector.x
		point.y = vector.y
		return point

	func to_vector() -> Vector2i:
		return Vector2i(x, y)`

func (p *printer) message(message *protogen.Message) {
	name := className(message)
	p.blank()
	p.blank()
	p.comment(0, message.Comments.Leading)
	p.line(0, "class %s extends _Message:", name)
	for _, oneof := range message.Oneofs {
		p.oneof(oneof)
	}
	for _, field := range message.Fields {
		p.declare(field)
	}
	if len(message.Fields) > 0 {
		p.blank()
	}
	p.line(1, "## Returns null if the bytes are cut off or malformed.")
	p.line(1, "static func decode(encoded: PackedByteArray) -> %s:", name)
	p.line(2, "var decoded := %s.new()", name)
	p.line(2, "return decoded if decoded._read_all(encoded) else null")
	if name == "PointMsg" {
		p.line(0, "%s", pointMethods)
	}
	if len(message.Fields) == 0 {
		return
	}
	p.blank()
	p.line(1, "func _read(reader: _Reader) -> void:")
	p.readFields(2, message.Fields)
	p.blank()
	p.line(1, "func _write(writer: _Writer) -> void:")
	for _, field := range message.Fields {
		p.write(field)
	}
}

func (p *printer) oneof(oneof *protogen.Oneof) {
	p.line(1, "enum %s {", caseEnum(oneof))
	p.line(2, "NOT_SET = 0,")
	for _, field := range oneof.Fields {
		p.line(2, "%s = %d,", caseName(field), field.Desc.Number())
	}
	p.line(1, "}")
	p.blank()
	p.line(1, "var %s := %s.NOT_SET", caseVariable(oneof), caseEnum(oneof))
	p.line(1, "var _%s: Variant", oneof.Desc.Name())
}

func (p *printer) declare(field *protogen.Field) {
	p.comment(1, field.Comments.Leading)
	switch oneof := field.Oneof; {
	case oneof != nil:
		p.line(1, "var %s: %s:", fieldName(field), declaredType(field))
		p.line(2, "get:")
		p.line(3, "return _%s if %s == %s else %s", oneof.Desc.Name(), caseVariable(oneof), caseValue(field), typeOf(field).zero)
		p.line(2, "set(new_value):")
		p.line(3, "_%s = new_value", oneof.Desc.Name())
		p.line(3, "%s = %s", caseVariable(oneof), caseValue(field))
	case field.Enum != nil && !field.Desc.IsList():
		p.line(1, "var %s := %s", fieldName(field), typeOf(field).zero)
	default:
		p.line(1, "var %s: %s", fieldName(field), declaredType(field))
	}
}

func tag(field *protogen.Field, wire protowire.Type) uint64 {
	return protowire.EncodeTag(field.Desc.Number(), wire)
}

func (p *printer) readFields(indent int, fields []*protogen.Field) {
	p.line(indent, "while reader.at < reader.end:")
	p.line(indent+1, "var field_tag := reader.varint()")
	p.line(indent+1, "match field_tag:")
	for _, field := range fields {
		p.read(indent+2, field)
	}
	p.line(indent+2, "_: reader.skip(field_tag)")
}

func (p *printer) read(indent int, field *protogen.Field) {
	name, value := fieldName(field), typeOf(field)
	switch {
	case field.Desc.IsMap():
		p.readEntry(indent, field)
	case !field.Desc.IsList():
		p.line(indent, "%d: %s = %s", tag(field, value.wire), name, value.read)
	default:
		p.line(indent, "%d: %s.append(%s)", tag(field, value.wire), name, value.read)
		if value.wire != protowire.BytesType {
			p.line(indent, "%d:", tag(field, protowire.BytesType))
			p.line(indent+1, "var outer_end := reader.enter()")
			p.line(indent+1, "while reader.at < reader.end:")
			p.line(indent+2, "%s.append(%s)", name, value.read)
			p.line(indent+1, "reader.leave(outer_end)")
		}
	}
}

func (p *printer) readEntry(indent int, field *protogen.Field) {
	p.line(indent, "%d:", tag(field, protowire.BytesType))
	p.line(indent+1, "var outer_end := reader.enter()")
	for _, part := range field.Message.Fields {
		p.line(indent+1, "var entry_%s: %s = %s", part.Desc.Name(), typeOf(part).name, typeOf(part).zero)
	}
	p.line(indent+1, "while reader.at < reader.end:")
	p.line(indent+2, "field_tag = reader.varint()")
	p.line(indent+2, "match field_tag:")
	for _, part := range field.Message.Fields {
		p.line(indent+3, "%d: entry_%s = %s", tag(part, typeOf(part).wire), part.Desc.Name(), typeOf(part).read)
	}
	p.line(indent+3, "_: reader.skip(field_tag)")
	p.line(indent+1, "reader.leave(outer_end)")
	p.line(indent+1, "%s[entry_key] = entry_value", fieldName(field))
}

func (p *printer) write(field *protogen.Field) {
	name, value := fieldName(field), typeOf(field)
	switch {
	case field.Desc.IsMap():
		p.line(2, "for element in %s:", name)
		p.line(3, "writer.begin(%d)", tag(field, protowire.BytesType))
		p.writeValue(3, field.Message.Fields[0], "element")
		p.writeValue(3, field.Message.Fields[1], name+"[element]")
		p.line(3, "writer.finish()")
	case field.Desc.IsPacked():
		p.line(2, "if %s:", name)
		p.line(3, "writer.begin(%d)", tag(field, protowire.BytesType))
		p.line(3, "for element in %s:", name)
		p.line(4, value.write, "element")
		p.line(3, "writer.finish()")
	case field.Desc.IsList():
		p.line(2, "for element in %s:", name)
		p.writeValue(3, field, "element")
	case field.Oneof != nil && field.Message == nil:
		p.line(2, "if %s == %s:", caseVariable(field.Oneof), caseValue(field))
		p.writeValue(3, field, name)
	default:
		p.line(2, "if %s:", name)
		p.writeValue(3, field, name)
	}
}

func (p *printer) writeValue(indent int, field *protogen.Field, expression string) {
	value := typeOf(field)
	p.line(indent, "writer.varint(%d)", tag(field, value.wire))
	p.line(indent, value.write, expression)
}
