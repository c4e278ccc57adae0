// The bands along a ground's outline.

// Broken rock outside molten ground, lit from below. Its far side shows a face, so the melt lies low.
vec4 bank(Spot spot) {
    Cobble rock = cobble(turned(spot.at) * 2.3);
    vec2 to_centre = mat2(0.8, 0.6, -0.6, 0.8) * rock.from_centre / 2.3;
    float away = -spot.depth, fine = depth_of_pixel();
    float drop = 0.07 + 0.2 * max(-spot.outward.y, 0.0) + 0.07 * rock.luck.z;
    float is_rock = step(away - dot(to_centre, spot.outward), 0.14 + 0.36 * rock.luck.x);
    float cover = max(is_rock * under(rock.border, 0.03, spot.pixel * 2.3), under(drop + 0.08, away, fine));
    vec3 stone = colour(4) * (0.75 + 0.6 * rock.luck.y + 2.2 * dot(to_centre, SUN));
    float crack = under(0.06, rock.border, spot.pixel * 2.3);
    stone = mix(stone, colour(1) * max(1.0 - away * 2.6, 0.1), crack);
    vec3 cliff = mix(colour(1), colour(0) * 0.6, sqrt(clamp(away / drop, 0.0, 1.0))) * (0.8 + 0.3 * rock.luck.w);
    return vec4(mix(stone, cliff, under(drop, away, fine)), 1.0) * cover * under(away, 0.0, fine);
}

void main() {
    Spot spot = ground_spot();
    if (HAS_SHORE) {
        vec2 place = place_of_pixel();
        vec3 solid = field(job.z, place);
        Spot shore = spot_at(place, -solid);
        shore.depth += raggedness(spot) - props.w;
        if (shore.depth < spot.depth && solid.x < 0.97) spot = shore;
    }
    pixel = trim(spot) * vec4(vec3(1.0 + 0.05 * grain(spot, 0.07)), 1.0);
    if (IS_MOLTEN) {
        vec4 rock = bank(ground_spot());
        pixel = pixel * (1.0 - rock.a) + rock;
    }
}
