extends OverworldPanel
## A merchant's wares, a smith's recipes, or a shop that a script has opened.

## The player may want to sell.
signal bag_wanted

const OFFER := preload("offer.tscn")
const Offer := preload("offer.gd")
const MAX_HEIGHT := 350.0

## How many rows of the list are in use. They are reused, so that the list keeps its place after a purchase.
var _used := 0

@onready var _client := OverworldClient.of(self)
@onready var _items := _client.items
@onready var _list: Container = %List


func _ready() -> void:
	for changed: Signal in [_items.container_changed, _items.inventory_changed, _items.sales_changed, _client.scripts.shop_changed]:
		changed.connect(_refresh)
	closed.connect(_on_closed)


func _refresh() -> void:
	var container := _items.container
	_used = 0
	if _client.scripts.shop != null:
		_list_script_shop(_client.scripts.shop)
	elif container != null and container.kind == OverworldWire.ContainerKind.MERCHANT:
		_list_wares(container)
	elif container != null and container.kind == OverworldWire.ContainerKind.SMITH:
		_list_recipes(container)
	else:
		hide()
		return
	for row: Offer in _list.get_children():
		row.visible = row.get_index() < _used
	if not visible:
		bag_wanted.emit()
		open()


func _list_script_shop(shop: OverworldWire.ShopMsg) -> void:
	title = "Shop"
	for ware in shop.wares:
		_next_row().show_offer(ware.item, 1, {shop.currency: ware.price}, "Buy", _client.scripts.buy.bind(ware.item))


func _list_wares(container: OverworldWire.ContainerMsg) -> void:
	var merchant: OverworldBody = _client.zone.bodies.get(container.body)
	var shop: Dictionary = _client.world["shops"][container.id]
	title = "Shop"
	for ware: Dictionary in shop["wares"]:
		var item: String = ware["item"]
		_next_row().show_offer(item, 1, {shop.get("currency", "coins"): ware["price"]}, "Buy", _items.buy.bind(merchant, item))
	for sale in _items.sales:
		_next_row().show_offer(sale.item, sale.count, {sale.currency: sale.price}, "Buy back", _items.buy_back.bind(merchant, sale))


func _list_recipes(container: OverworldWire.ContainerMsg) -> void:
	var smith: OverworldBody = _client.zone.bodies.get(container.body)
	title = "Crafting"
	for recipe: Dictionary in _client.world["recipes"]:
		if recipe["book"] != container.id:
			continue
		var costs := {}
		for taken: Dictionary in recipe["takes"]:
			costs[taken["item"]] = taken["count"]
		var count: int = recipe["makes"][0]["count"]
		_next_row().show_offer(str(recipe["makes"][0]["item"]), count, costs, "Craft", _items.craft.bind(smith, recipe["id"]))


func _next_row() -> Offer:
	if _used == _list.get_child_count():
		_list.add_child(OFFER.instantiate())
	_used += 1
	return _list.get_child(_used - 1)


func _on_list_minimum_size_changed() -> void:
	(%Scroll as Control).custom_minimum_size.y = minf(_list.get_combined_minimum_size().y, MAX_HEIGHT)


func _on_closed() -> void:
	_client.scripts.close_shop()
	_items.close()
