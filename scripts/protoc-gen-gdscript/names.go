package main

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
)

// reserved lists what a field cannot be called in GDScript.
var reserved = strings.Fields(
	// Keywords and built-in types.
	`and as assert await bool break breakpoint class class_name const continue elif else enum extends false float for func
	if in int is match namespace not null or pass preload return self signal static super trait true var void when while yield ` +
		// Members of Object and RefCounted.
		`call connect disconnect free get notification reference script set tr unreference ` +
		// Global functions.
		`abs ceil char clamp convert ease exp floor hash len lerp load log max min ord pow print range remap round seed sign str wrap ` +
		// The generated code's own names.
		`decode decoded element encode encoded field_tag new_value reader writer`)

func fieldName(field *protogen.Field) string {
	name := string(field.Desc.Name())
	if slices.Contains(reserved, name) {
		return name + "_"
	}
	return name
}

// className has a suffix because Godot refuses an inner class with the name of any global one, the maker's included.
func className(message *protogen.Message) string { return string(message.Desc.Name()) + "Msg" }

// enumName is qualified because a maker's global class would take precedence over a bare name.
func enumName(enum *protogen.Enum) string { return "OverworldWire." + string(enum.Desc.Name()) }

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// valueName drops the enum's name from the front: BODY_KIND_MOB is BodyKind.MOB.
func valueName(value *protogen.EnumValue) string {
	prefix := strings.ToUpper(wordStart.ReplaceAllString(string(value.Parent.Desc.Name()), "${1}_$2")) + "_"
	return strings.TrimPrefix(string(value.Desc.Name()), prefix)
}

func caseVariable(oneof *protogen.Oneof) string { return string(oneof.Desc.Name()) + "_case" }

func caseEnum(oneof *protogen.Oneof) string { return oneof.GoName + "Case" }

func caseName(field *protogen.Field) string { return strings.ToUpper(string(field.Desc.Name())) }

func caseValue(field *protogen.Field) string { return caseEnum(field.Oneof) + "." + caseName(field) }
