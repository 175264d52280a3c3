"""A ray caster for things made of solids. It shares no code with the sorting, culling and merging that it checks."""

import numpy as np
import shapely

from trueink.picture.paint import channels
from trueink.picture.raster import to_image
from trueink.picture.writer import write_svg


def turned(points, turn):
    x, y, z = np.moveaxis(points, -1, 0)
    for _ in range(turn % 4):
        x, y = -y, x
    return np.stack([x, y, z], axis=-1)


def in_world(thing, points):
    return turned(points * thing.model.scale, thing.turn) + np.array((*thing.at, 0))


def rays(camera, pixels):
    """The direction through the middle of each pixel."""
    return np.column_stack([(pixels + 0.5 - camera.centre) / camera.focal, np.ones(len(pixels))]) @ camera.axes


def hits(thing, camera, pixels):
    """For each pixel, the depth at which its ray first meets the thing (or infinity), and the solid and face there."""
    model = thing.model
    depth, where = np.full(len(pixels), np.inf), np.zeros((len(pixels), 2), dtype=int)
    outline = camera.project(in_world(thing, model.points))
    near = np.flatnonzero(((pixels + 1 > outline.min(axis=0)) & (pixels < outline.max(axis=0))).all(axis=1))
    eye = turned(camera.eye - (*thing.at, 0), -thing.turn) / model.scale
    slopes = turned(rays(camera, pixels[near]), -thing.turn) / model.scale @ model.planes[:, :3].T
    crossings = -(model.planes[:, :3] @ eye + model.planes[:, 3]) / slopes
    entries, starts = np.where(slopes < 0, crossings, -np.inf), np.cumsum([0, *(len(s.faces) for s in model.solids)])
    enter = np.maximum.reduceat(entries, starts[:-1], axis=1)
    enter[enter > np.minimum.reduceat(np.where(slopes > 0, crossings, np.inf), starts[:-1], axis=1)] = np.inf
    for index, solid in enumerate(model.solids):
        if not solid.paints[0] and np.isfinite(enter[:, index]).any():
            faces = entries[:, starts[index] : starts[index + 1]].argmax(axis=1)
            inked = np.zeros(len(near), dtype=bool)
            for face, points, _ in solid.decals:
                shape = shapely.Polygon(camera.project(in_world(thing, points)))
                inked |= (faces == face) & shapely.contains_xy(shape, pixels[near] + 0.5)
            enter[~inked, index] = np.inf
    depth[near], where[near, 0] = enter.min(axis=1), enter.argmin(axis=1)
    owners = np.arange(len(model.solids)).repeat(np.diff(starts))
    where[near, 1] = np.where(owners == where[near, :1], entries, -np.inf).argmax(axis=1) - starts[where[near, 0]]
    return depth, where


def pixels_of(picture):
    return np.asarray(to_image(write_svg(picture), picture.width, picture.height))


def plain(image, pixels):
    """The pixels that have the colour of their neighbours, and so lie on no edge."""
    x, y = pixels.T
    around = np.array([image[y + down, x + across] for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    return pixels[(around == image[y, x]).all(axis=(0, 2))]


def wrongly_painted(image, pixels, lit_things, found):
    """The pixels whose colour is not that of the first face on their ray. `found` has the `hits` of each thing."""
    depths = np.array([depth for depth, _ in found])
    wrong, colors = [], {}
    for at in np.flatnonzero(np.isfinite(depths).any(axis=0)):
        first = depths[:, at].argmin()
        key = (first, *found[first][1][at].tolist())
        if key not in colors:
            (thing, light), solid = lit_things[first], lit_things[first][0].model.solids[key[1]]
            inks = [(solid.paints[key[2]], shade) for shade in range(5) if solid.paints[0]]
            inks += {(decal.paint, 0) for decal in solid.decals if decal.face == key[2]}
            colors[key] = {channels(thing.color(light, *ink)) for ink in inks}
        x, y = pixels[at].tolist()
        if tuple(image[y, x].tolist()) not in colors[key]:
            wrong.append((x, y, lit_things[first][0].kind))
    return wrong


def interpenetrating(clouds):
    """The pairs of point sets that no plane x, y or z = constant parts."""
    low, high = (np.array([extreme(cloud, axis=0) for cloud in clouds]) for extreme in (np.min, np.max))
    shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    return np.argwhere(np.triu((shared > 1e-6).all(axis=2), 1)).tolist()
