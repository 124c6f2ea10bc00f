"""Reads a file with IfcOpenShell or ezdxf, and prints what they make of it as JSON."""

import json
import statistics
import sys
import time

import ezdxf
import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.util.shape
import ifcopenshell.validate

IMPORTED = ["IfcWall", "IfcCurtainWall", "IfcDoor", "IfcWindow", "IfcOpeningElement", "IfcSpace", "IfcRailing", "IfcStair",
            "IfcStairFlight", "IfcRamp", "IfcColumn", "IfcFurnishingElement", "IfcFlowTerminal", "IfcBuildingElementProxy"]


def ifc(path):
    model, log = ifcopenshell.open(path), ifcopenshell.validate.json_logger()
    ifcopenshell.validate.validate(model, log, express_rules=True)
    settings = ifcopenshell.geom.settings()
    products = [product for product in model.by_type("IfcProduct") if product.Representation]
    shapes = {product: ifcopenshell.geom.create_shape(settings, product) for product in products}
    return {
        "schema": model.schema,
        "faults": [str(entry) for entry in log.statements],
        "hollow": [product.Name for product, shape in shapes.items() if not shape.geometry.faces],
        "storeys": len(model.by_type("IfcBuildingStorey")),
        "doors": sorted(door.OverallWidth for door in model.by_type("IfcDoor") if door.FillsVoids),
        "spaces": [[space.LongName, ifcopenshell.util.shape.get_footprint_area(shapes[space].geometry)] for space in model.by_type("IfcSpace")],
    }


def dxf(path):
    document = ezdxf.readfile(path)
    audit = document.audit()
    return {
        "faults": [entry.message for entry in audit.errors + audit.fixes],
        "layers": sorted({entity.dxf.layer for entity in document.modelspace()}),
        "texts": [text.plain_text() for text in document.modelspace().query("TEXT")],
    }


def ifc_milliseconds(path):
    """To open it and build the elements that Leeway builds: on one thread, and like Leeway with no openings cut."""
    def once():
        started, model, settings = time.perf_counter(), ifcopenshell.open(path), ifcopenshell.geom.settings()
        settings.set("disable-opening-subtractions", True)
        list(ifcopenshell.geom.iterate(settings, model, 1, include=[each for kind in IMPORTED for each in model.by_type(kind)]))
        return 1000 * (time.perf_counter() - started)
    return statistics.median(once() for _ in range(5))


print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))
